#!/usr/bin/env bash
# Install SOURCE (a wheel or a git URL) into a new environment, and run every command from an
# empty folder. Usage: try_installed.sh PYTHON SOURCE
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$1" -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet "$2"
mkdir "$work/elsewhere"
cd "$work/elsewhere"
export PATH="$work/venv/bin:$PATH" THREES_CACHE_DIR="$work/cache"

threes advise 3 3 1 4 6 --beat 5 | grep "Keep 3 3 and throw the other three"
threes advise 3 3 1 4 6 --players 8 >/dev/null
test ! -e "$THREES_CACHE_DIR" # no cache means that the answers came from the installed tables
threes odds --dice 7 --plot odds.png >/dev/null
threes seats --players 3 --goal money >/dev/null
threes explain 2 2 --score 1 --beat 5 >/dev/null
threes solve --payoff 0=20,1-2=5 >/dev/null
threes grade ones --players 2 >/dev/null
threes chart --out chart.pdf
threes export --players 2 --out threes.mjs
test -s threes.d.mts
threes lineup perfect ones --games 5 >/dev/null
threes card --players 2 --out card.pdf
printf 'a\ny\n\nq\n' | threes play --seed 1 --log game.csv >/dev/null
threes review game.csv >/dev/null
threes plot policy --out policy.svg
threes page --players 3 --out threes.html --site site
threes export --format tables --out tables --players 2
python -I -S tables/advisor.py tables/win-players_2.table 3 3 1 4 6 | grep "Keep 3 3"
threes verify --tables tables --games 20000 | tail -n 1

learner='import threes_away; threes_away.environment(beat=5).reset(seed=1)'
{ python -c "$learner" 2>&1 || true; } | grep "needs Gymnasium, which is not installed"
pip install --quiet "threes-away[rl]" # the package is installed, so this adds only the extra
python -c "$learner"
