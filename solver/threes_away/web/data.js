// The page's tables, which are compressed and so take a moment to open.

const DATA = JSON.parse(document.getElementById("data").textContent);

async function openTables() {
  const stream = new Blob([packedRecords()]).stream().pipeThrough(new DecompressionStream("deflate"));
  useRecords(await new Response(stream).arrayBuffer());
}
