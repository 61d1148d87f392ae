#include <malloc.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>

#include "sim/cli/command.hpp"

namespace {

constexpr itimerval kGrace{.it_value = {.tv_usec = 400'000}};

std::atomic<bool> interrupted = false;
std::atomic<bool> overdue = false;

extern "C" void note_interrupt(int /*signal*/) {
  if (!interrupted.exchange(true)) setitimer(ITIMER_REAL, &kGrace, nullptr);
}

extern "C" void note_overdue(int /*signal*/) { overdue = interrupted.load(); }

const std::atomic<bool>* catch_interrupt() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGALRM, note_overdue);
  std::signal(SIGINT, note_interrupt);
  return &interrupted;
}

/// oneTBB starts its threads from one another, so when it cannot, nobody is there to catch what it throws.
[[noreturn]] void fail_uncaught() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "respite: %s; try fewer --threads\n", error.what());
    std::_Exit(static_cast<int>(respite::cli::Exit::failed));
  }
  std::abort();
}

}  // namespace

int main(int argc, char** argv) {
  std::set_terminate(fail_uncaught);
#ifdef M_TOP_PAD
  // Or a thread's heap grows a page at a time, and each time stops the others.
  mallopt(M_TOP_PAD, 4 << 20);
#endif
  // A file that outgrows its limit is then an error like any full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  const respite::cli::Console console{.out = std::cout,
                                      .err = std::cerr,
                                      .out_is_terminal = isatty(STDOUT_FILENO) != 0,
                                      .err_is_terminal = isatty(STDERR_FILENO) != 0,
                                      .catch_interrupt = catch_interrupt,
                                      .overdue = &overdue};
  return static_cast<int>(respite::cli::run_program({argv + 1, argv + argc}, console));
}
