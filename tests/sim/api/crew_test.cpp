// Copies of the program that share a job, as the workbench's workers do.
#include "sim/harness/crew.hpp"

#include <algorithm>
#include <ranges>

#include "sim/api/job.hpp"
#include "sim/api/results.hpp"
#include "sim/api/wording.hpp"
#include "tests/support/catch.hpp"

namespace respite::api {
namespace {

using harness::Crew;
using Pieces = decltype(Crew::pieces);

Request request_for(const std::string& command, decltype(Arguments::options) options) {
  options.insert({{"days", {"1"}}, {"level", {"1"}}, {"rules", {"standard,wounds"}}, {"trials", {"12"}}});
  return request_from({command, {}, std::move(options)}, {});
}

struct Shared {
  Played played;
  Pieces pieces;
  std::vector<std::size_t> pieces_by_place;
};

/// Each pass of each member is a new job, so that nothing but bytes goes from one to another.
Shared shared(const Request& request, std::size_t size) {
  Shared all{.pieces_by_place = std::vector<std::size_t>(size)};
  for (;;) {
    const Pieces known = all.pieces;
    for (std::size_t place = 0; place < size; ++place) {
      Crew crew{size, place, known, [&](harness::Piece piece, std::string_view bytes) {
                  CHECK(all.pieces.emplace(piece, bytes).second);
                  ++all.pieces_by_place[place];
                }};
      try {
        all.played = play(request, {.crew = &crew});
        return all;
      } catch (const harness::AwaitingCrew&) {
        continue;
      }
    }
    REQUIRE(all.pieces.size() > known.size());
  }
}

void check_shared_like_alone(const Request& request) {
  const Shared by_three = shared(request, 3);
  const Texts files = files_of(by_three.played.results);
  for (const auto& [name, text] : files_of(play(request, {.threads = 1}).results)) {
    INFO(name);
    CHECK((files.at(name) == text));
  }
  CHECK(std::ranges::min(by_three.pieces_by_place) > 0);
}

TEST_CASE("A crew gives the bytes that one program does") {
  check_shared_like_alone(request_for("run", {{"trials", {"100"}}}));
  check_shared_like_alone(request_for("explain", {}));
  check_shared_like_alone(request_for("sweep", {{"vary", {"wounds.dying.dc=8..11"}}}));
}

TEST_CASE("So it does for the other studies, and those that choose their trials as they go", "[long]") {
  check_shared_like_alone(request_for("run", {{"rules", {"standard,revised"}}, {"days", {"3"}}}));
  check_shared_like_alone(
      request_for("sweep", {{"vary", {"level=1,2"}}, {"details", {}}, {"trials", {"60"}}}));
  check_shared_like_alone(request_for("sensitivity", {}));
  check_shared_like_alone(request_for("classes", {}));
  check_shared_like_alone(
      request_for("tune", {{"vary", {"wounds.dying.dc=5..15"}}, {"goal", {"least lost"}}}));
}

TEST_CASE("A member that leads plays the first piece of every member, and gives the results of those") {
  const Request request = request_for("run", {{"trials", {"100"}}});
  Crew crew{.size = 3, .leads = true};
  const Played early = play(request, {.crew = &crew});

  Pieces first = shared(request, 3).pieces;
  first.erase(first.find({0, 3}), first.end());
  CHECK(std::ranges::equal(crew.pieces | std::views::keys, first | std::views::keys));
  CHECK(early.interrupted);
  // A round has at least 64 trials.
  const Played whole = play(request_for("run", {{"trials", {"64"}}}), {.threads = 1});
  CHECK(early.results.table("summary") == whole.results.table("summary"));
}

TEST_CASE("A member with no place gives the results of the trials before the first missing piece") {
  const Request request = request_for("run", {{"trials", {"100"}}});
  Crew onlooker{.size = 2, .pieces = shared(request, 2).pieces};
  REQUIRE(onlooker.pieces.erase({0, 1}) == 1);
  const Played so_far = play(request, {.crew = &onlooker});
  CHECK(so_far.interrupted);
  CHECK(files_of(so_far.results).at("summary.csv") ==
        files_of(play(request_for("run", {{"trials", {"32"}}})).results).at("summary.csv"));

  onlooker.pieces.begin()->second.pop_back();
  CHECK_THROWS_WITH(play(request, {.crew = &onlooker}), Says("damaged"));
}

}  // namespace
}  // namespace respite::api
