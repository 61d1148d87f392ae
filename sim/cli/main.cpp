#include <unistd.h>

#include <csignal>
#include <iostream>

#include "sim/cli/command.hpp"

namespace {

std::atomic<bool> interrupted = false;

extern "C" void note_interrupt(int /*signal*/) { interrupted = true; }

const std::atomic<bool>* catch_interrupt() {
  std::signal(SIGINT, note_interrupt);
  return &interrupted;
}

}  // namespace

int main(int argc, char** argv) {
  // A file that outgrows its limit is then an error like any full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  const respite::cli::Console console{.out = std::cout,
                                      .err = std::cerr,
                                      .out_is_terminal = isatty(STDOUT_FILENO) != 0,
                                      .err_is_terminal = isatty(STDERR_FILENO) != 0,
                                      .catch_interrupt = catch_interrupt};
  return static_cast<int>(respite::cli::run_program({argv + 1, argv + argc}, console));
}
