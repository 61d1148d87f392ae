#include <unistd.h>

#include <iostream>

#include "sim/cli/command.hpp"

int main(int argc, char** argv) {
  const respite::cli::Console console{.out = std::cout,
                                      .err = std::cerr,
                                      .out_is_terminal = isatty(STDOUT_FILENO) != 0,
                                      .err_is_terminal = isatty(STDERR_FILENO) != 0};
  return static_cast<int>(respite::cli::run_program({argv + 1, argv + argc}, console));
}
