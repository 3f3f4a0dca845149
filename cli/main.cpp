#include "arguments/command_line.hpp"

int main(int argc, char** argv) {
    return satchel::cli::runCommandLine(argc, argv);
}
