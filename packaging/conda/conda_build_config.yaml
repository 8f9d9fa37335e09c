# What stdlib("c") stands for. Bioconda's and conda-forge's own builds bring their values.
c_stdlib:
  - sysroot
c_stdlib_version:
  - "2.28"
c_compiler_version:
  - "16"
cxx_compiler_version:
  - "16"
