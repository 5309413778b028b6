{
  "target_defaults": {
    "include_dirs": [
      "native",
      "<!(node -p \"require('node-addon-api').include_dir\")",
      "<!(node native/sources.cjs simdjson)",
    ],
    "defines": [
      "NAPI_VERSION=8",
      "NAPI_CPP_EXCEPTIONS",
      # Without this, terminating a worker thread during a job aborts the process.
      "NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS",
    ],
    "cflags_cc!": ["-fno-exceptions", "-std=gnu++20"],
    # Fused multiply-adds would make results differ between processors.
    "cflags_cc": ["-std=c++20", "-fvisibility=hidden", "-ffp-contract=off", "-fno-math-errno"],
    "xcode_settings": {
      "CLANG_CXX_LANGUAGE_STANDARD": "c++20",
      "GCC_ENABLE_CPP_EXCEPTIONS": "YES",
      "GCC_SYMBOLS_PRIVATE_EXTERN": "YES",
      "OTHER_CPLUSPLUSFLAGS": ["-ffp-contract=off"],
    },
    "msvs_settings": {
      "VCCLCompilerTool": {"ExceptionHandling": 1, "AdditionalOptions": ["/std:c++20", "/utf-8"]},
    },
    # Node for Windows is built by Clang, and node-gyp 12 passes its link-time optimization flags on to MSVC.
    "configurations": {
      "Release": {
        "msvs_settings": {
          "VCCLCompilerTool": {"AdditionalOptions/": [["exclude", "^-flto"]]},
          "VCLinkerTool": {"AdditionalOptions/": [["exclude", "^-flto|lldltojobs"]]},
        }
      }
    },
    "conditions": [["OS=='win'", {"defines!": ["_HAS_EXCEPTIONS=0"], "defines": ["NOMINMAX"]}]],
  },
  "targets": [
    {
      "target_name": "core",
      "type": "static_library",
      "sources": ["<!@(node native/sources.cjs core build/units)"],
    },
    {
      "target_name": "lexitail",
      "dependencies": ["core"],
      "sources": ["<!@(node native/sources.cjs binding build/units)"],
      # The binding only converts values, and full optimization would double its compile time.
      "cflags_cc": ["-O1"],
      "xcode_settings": {"GCC_OPTIMIZATION_LEVEL": "1"},
    },
  ],
}
