#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"

namespace respite::cli {
namespace {

using testing::run_command;

TEST_CASE("bench gives rates, scaling and the signature") {
  const testing::Ran ran = run_command({"bench", "--seconds", "0.001", "--threads", "2"});
  CHECK(ran.status == 0);
  CHECK_THAT(ran.out, Says("Attack rolls") && Says("Speed-up") && Says("Signature of the results: "));
  CHECK_THAT(ran.out, !Says(" inf") && !Says("nan"));
}

TEST_CASE("bench refuses a senseless time before it prints anything") {
  for (const char* seconds : {"0", "601", "soon"}) {
    const testing::Ran ran = run_command({"bench", "--seconds", seconds});
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK_THAT(ran.err, Says("--seconds"));
  }
}

}  // namespace
}  // namespace respite::cli
