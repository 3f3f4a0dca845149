#include "arguments/command_line.hpp"

int main(int argc, char** argv) {
    return satchel::core::cli::runCommandLine(argc, argv);
}
