// RUN: gomlir-opt %s --split-input-file --verify-diagnostics

// expected-error@below {{the key "a" is given twice}}
module attributes {dlti.map = #dlti.map<"a" = 1, "a" = 2>} {}

// -----

// expected-error@below {{the preferred alignment is below the required one}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[32, 32, 8]> : vector<3xi64>>} {}
