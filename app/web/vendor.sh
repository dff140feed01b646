#!/bin/sh
# Each .d.ts in the vendor folder names what the page takes from one package. Bundle just that.
set -eu
for types in static/vendor/*.d.ts; do
  package=$(basename "$types" .d.ts)
  version=$(node -p "require('./node_modules/$package/package.json').version")
  esbuild --bundle --minify --format=esm --banner:js="// $package $version; see $package.LICENSE" \
    <"$types" >"static/vendor/$package.js"
  cp "node_modules/$package/LICENSE" "static/vendor/$package.LICENSE"
done
