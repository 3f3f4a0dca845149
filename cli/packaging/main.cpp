#include <iostream>

#include "arguments/man_page.hpp"

int main() {
    return std::cout << satchel::core::cli::manPage() << std::flush ? 0 : 1;
}
