#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"
#include "sim/speed/signature.hpp"
#include "sim/speed/timing.hpp"
#include "tests/support/catch.hpp"

namespace respite::speed {
namespace {

std::string signature_of(const std::vector<Workload>& workloads, std::size_t threads = 1) {
  harness::Workers workers(threads);
  return signature(workloads, workers);
}

TEST_CASE("Regression signature: the simulation behaves as it did when the signature was pinned") {
  const std::string pin = "tests/sim/speed/signature.txt";
  INFO("If behaviour was meant to change: build/respite bench --signature > " << pin);
  CHECK(signature_of(signature_workloads(), 2) + '\n' == input::read_file(pin));
}

TEST_CASE("A signature follows behaviour, and neither names nor threads") {
  const Workload fight{"reference-fight"};
  const std::string plain = signature_of({fight});
  CHECK(signature_of({{"reference-fight", {"name=Another"}}}) == plain);
  CHECK(signature_of({{"reference-fight", {"monsters.brute.ac=12"}}}) != plain);
  CHECK(signature_of({{"reference-fight", {}, {"revised"}}}) != plain);

  const std::vector<Workload> several{fight, {"ogre-day"}, {"legendary"}, {"horde"}, {"long-road"}};
  CHECK(signature_of(several, 1) == signature_of(several, 3));
}

TEST_CASE("The signature covers every class") {
  std::string edits;
  for (const Workload& workload : signature_workloads()) {
    for (const std::string& edit : workload.edits) edits += edit + '\n';
  }
  for (const std::string& name : input::builtin_names("classes")) CHECK_THAT(edits, Says(name));
}

TEST_CASE("A timing counts the days, fights and attack rolls of both sides") {
  // Nobody can fall, so each fight lasts its 3 rounds of 4 * 2 + 4 attacks.
  const Workload stalemate{
      "reference-fight",
      {"tactics.round_limit=3", "monsters.brute.hp=1000", "party.guard.hp=1000", "days=2"}};
  const scenario::Compiler compiler;
  const Work work = time_alone(stalemate.subject(compiler), Seconds(0.01)).work;
  REQUIRE(work.trials > 0);
  CHECK(work.days == 2 * work.trials);
  CHECK(work.fights == 2 * work.trials);
  CHECK(work.attack_rolls == 36 * work.fights);
}

TEST_CASE("Threads double up to the most that are asked for") {
  const scenario::Compiler compiler;
  const harness::Subject subject = Workload{"reference-fight"}.subject(compiler);
  const auto threads_up_to = [&](std::size_t most) {
    std::vector<std::size_t> threads;
    for (const Scaling& step : time_threads(subject, most, Seconds(0))) threads.push_back(step.threads);
    return threads;
  };
  CHECK(threads_up_to(1) == std::vector<std::size_t>{1});
  CHECK(threads_up_to(6) == std::vector<std::size_t>{1, 2, 4, 6});
}

}  // namespace
}  // namespace respite::speed
