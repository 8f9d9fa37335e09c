{% set version = load_file_regex(load_file="CMakeLists.txt", regex_pattern="plasmob VERSION ([0-9.]+)").group(1) %}

package:
  name: plasmob
  version: {{ version }}

# For Bioconda, state the version above, and give a release's url and sha256 here.
source:
  path: ../..

build:
  number: 0
  skip: true  # [not linux]
  run_exports:
    - {{ pin_subpackage("plasmob", max_pin="x.x") }}

requirements:
  build:
    - {{ compiler("c") }}
    - {{ compiler("cxx") }}
    - {{ stdlib("c") }}
    - cmake >=4.4
    - ninja
    - pkg-config
  host:
    - bzip2
    - cli11
    - fmt
    - htslib
    - isa-l
    - libhwy
    - liblzma-devel
    - libtorch * cpu*
    - nlohmann_json
    # The solver would otherwise take an old build, which does not use the fmt package.
    - spdlog >=1.11
    - xxhash
    - zlib
    - zstd

test:
  commands:
    - test "$(plasmob --version)" = "{{ version }}"
    - plasmob info
    - plasmob mob "$PREFIX/share/doc/plasmob/examples/contigs.fa" | cut -f 2 | grep MOBF

about:
  license: MIT
  license_family: MIT
  license_file: LICENSE
  summary: Tells whether a plasmid contig can move between bacteria, and by which relaxase family
