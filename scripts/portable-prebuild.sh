#!/usr/bin/env bash
# Builds a Linux prebuild that loads wherever Node does: it needs glibc 2.28, and contains its C++ library.
set -euo pipefail
toolchain=$(mktemp -d)
trap 'rm -rf "$toolchain"' EXIT
machine=$(uname -m)
platform=linux-${machine/x86_64/64}
micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge "gxx_impl_$platform=14" "sysroot_$platform=2.28"
export CXX=$toolchain/bin/$machine-conda-linux-gnu-g++
# Node loads the system's libstdc++, whose symbols must not replace those of the addon's copy.
export LDFLAGS="-static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL"
npm run prebuilds
