#!/usr/bin/env bash
# Builds the page into build/web. It needs the packages and the native embed-tables that ./run web
# sees to. Exits with 75 if a registry refuses a library.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/progress.sh

export NODE_PATH=/usr/share/nodejs # for Debian's Emscripten, and the page's QR encoder
libraries=$(scripts/build-web-libraries.sh)
font=/usr/share/fonts/opentype/inter/Inter-SemiBold.otf
objects=build/wasm
page=build/web.new

emcmake cmake -G Ninja -S . -B $objects --log-level=WARNING -DCAROM_WEB_LIBRARIES="$libraries" \
    -DCAROM_EMBED_TABLES="$PWD/build/shared/tables/embed-tables" >/dev/null 2> >(grep -v '^configure:' >&2)
show_progress "Building the page" cmake --build $objects --target carom

rm -rf $page
mkdir $page
esbuild client/web/page/main.js --bundle --minify --target=es2020 --log-level=warning \
    --alias:carom-module=./$objects/bin/carom.js --outfile=$page/carom.js
cp $objects/bin/carom.wasm client/web/page/{index.html,support.js} packaging/carom.svg $page
cp $font $page/inter.otf
{
    cat LICENSE "$libraries/licences.txt"
    for package in emscripten fonts-inter libxxhash-dev node-qrcode-generator; do
        printf '\n======== %s ========\n\n' $package
        cat /usr/share/doc/$package/copyright
    done
} >$page/licences.txt

# The version is in the name of every file but two, so browsers can keep those for good.
cd $page
version=$(cat ./* | sha256sum | cut -c 1-16)
sed --in-place "s/@VERSION@/$version/g; s/@WASM_BYTES@/$(wc -c <carom.wasm)/" index.html
for file in carom.js carom.wasm carom.svg support.js inter.otf; do
    mv $file "${file%.*}-$version.${file#*.}"
done
gzip --best --keep --no-name ./*
echo "$version" >version
cd ..
rm -rf web
mv web.new web
