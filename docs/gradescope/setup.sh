#!/bin/sh
# Gradescope runs this once, to build the image in which submissions are marked.
set -eu

if [ ! -f "$(dirname "$0")/gridroom" ]; then
    echo "Put the Linux gridroom program (amd64) beside setup.sh, and zip the folder's files again." >&2
    exit 1
fi

# Add here whatever else BUILD or WITH in run_autograder needs, such as default-jdk-headless.
if ! command -v gcc >/dev/null; then
    apt-get update
    apt-get install --yes --no-install-recommends gcc libc6-dev
fi
