#!/usr/bin/env bash
# Checks that each function of a released header is still in today's, with the same type, and links.
# It leaves its files in the working folder.
# Usage: check-released-header.sh RELEASED-HEADER PREFIX COMPILER-FLAGS...
set -euo pipefail
header=$1
prefix=$2
shift 2

cc -fsyntax-only -aux-info declarations.h -I "$(dirname "$header")/.." -x c "$header"
# Only a build for a page has the bodies of net_browser_*.
mapfile -t names < <(sed -n "s/.*extern .*[ *]\(${prefix}[a-z0-9_]*\) (.*/\1/p" declarations.h |
    grep -v ^net_browser_)
{
    echo "#include <carom/$(basename "$header")>"
    grep -o "extern .*[ *]${prefix}[a-z0-9_]* (.*" declarations.h
    echo 'void (*functions[])(void) = {'
    printf '(void (*)(void))%s,\n' "${names[@]}"
    echo '}; int main(void) { return 0; }'
} >released.c
cc released.c "$@" -o released
./released
echo "The ${#names[@]} functions of $header are there."
