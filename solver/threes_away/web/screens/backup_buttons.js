// The buttons that save and restore a backup, and the reports of what they did.

import { readBackup, writeBackup } from "../stored/backup.js";
import { todayText } from "../stored/ledger.js";
import { restoreAsCopies, restoreBackup } from "../stored/restore.js";
import { box, button, element } from "./dom.js";
import { eveningTitle } from "./ledger_words.js";
import { showReport } from "./question_box.js";
import { canShare, downloadFile, shareOr } from "./sharing.js";
import { counted } from "./words.js";

/** @param {string} text */
const backupFile = (text) =>
  new File([text], `threes-backup-${todayText()}.json`, { type: "application/json" });

/** @type {(send: (file: File) => void) => () => void} */
const sendingBackup = (send) => () => {
  const { text, damaged } = writeBackup();
  send(backupFile(text));
  if (!damaged) return;
  const entries = counted(damaged, "damaged entry", "damaged entries");
  showReport("The backup is not complete", [`It leaves out ${entries} in this browser's storage.`]);
};

/** @param {ReturnType<typeof restoreBackup>} result */
function reportRestore({ added, extended, sittings, conflicts }) {
  const gains = [
    added > 0 && `Added ${counted(added, "evening")}.`,
    extended > 0 && `Added the later games of ${counted(extended, "evening")}.`,
    sittings > 0 && `Added ${counted(sittings, "sitting")} to the coach's record.`,
  ].filter((line) => line !== false);
  const heading = gains.length ? "The backup is restored" : "Nothing was added";
  if (!conflicts.length) {
    return showReport(
      heading,
      gains.length ? gains : ["Everything in the backup is already here."],
    );
  }
  const lines = [
    `The backup has a different copy of ${counted(conflicts.length, "evening")}. Yours ${conflicts[1] ? "are" : "is"} unchanged:`,
    ...conflicts.map(eveningTitle),
    "If you keep both copies, delete the wrong one before you settle up.",
  ];
  const keepBoth = () => runRestore(async () => restoreAsCopies(conflicts));
  showReport(heading, [...gains, ...lines], ["keep-both", "Keep both copies", keepBoth]);
}

/** @param {() => Promise<ReturnType<typeof restoreBackup>>} restore */
const runRestore = (restore) =>
  restore().then(reportRestore, (/** @type {Error} */ error) =>
    showReport("The file was not restored", [error.message, "Nothing has been changed."]),
  );

/** Return the Restore button, and the hidden file input that it opens. */
export function restoreControls() {
  const input = element("input", {
    id: "backup-file",
    type: "file",
    hidden: true,
    onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      const file = target.files?.[0];
      if (file) runRestore(async () => restoreBackup(await readBackup(file)));
    },
  });
  return [button("restore", "Restore a backup", () => input.click()), input];
}

export function backupButtons() {
  // Chrome offers to share a JSON file, and may then refuse.
  const share = sendingBackup((file) => shareOr({ files: [file] }, () => downloadFile(file)));
  return box(
    "row",
    button("save-backup", "Save a backup", sendingBackup(downloadFile)),
    canShare({ files: [backupFile("")] }) && button("share-backup", "Share a backup", share),
    ...restoreControls(),
  );
}
