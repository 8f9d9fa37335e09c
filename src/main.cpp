#include "plasmob/cli/command.hpp"

int main(int argc, char** argv) {
    return plasmob::cli::run_program(argc, argv);
}
