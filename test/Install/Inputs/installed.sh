#!/usr/bin/env bash
# installed.sh BUILD COMMANDS: runs COMMANDS as a user of an installed Selvage.
#
# The tree is installed outside the checkout, and then moved to $PREFIX, a path
# with a space. COMMANDS start in its docs/examples, and stop at a failure.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PREFIX="$scratch/my tools"
cmake --install "$1" --prefix "$scratch/staged" >/dev/null
mv "$scratch/staged" "$PREFIX"

cd "$PREFIX/share/doc/selvage/docs/examples"
export PATH=$PREFIX/bin:${PATH//"$1/bin:"/}
export CMAKE_PREFIX_PATH=$PREFIX CMAKE_GENERATOR=Ninja
bash -euo pipefail -c "$2"
