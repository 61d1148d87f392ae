// The API as questions and answers in JSON, for a caller that is not C++: the workbench.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "sim/api/job.hpp"
#include "sim/api/results.hpp"

namespace respite::desk {

/// workbench/src/simulator/answers.ts lists the questions and their answers.
class Desk {
 public:
  /// These are called while a question is being answered.
  struct Listeners {
    std::function<void(harness::Piece, std::string_view bytes)> on_piece;
    std::function<void(double done)> on_progress;
  };

  explicit Desk(Listeners listeners = {});

  /// For the next question only.
  void put_file(std::string name, std::string bytes);
  /// For the job that the next question plays.
  void put_piece(harness::Piece piece, std::string bytes);

  /// `{"ask": NAME, ...}` gives `{"answer": ...}`, or `{"problems": [...]}` for input that cannot be used.
  /// Anything else that goes wrong is thrown.
  std::string answer(std::string_view question);

 private:
  input::Node play(const input::Node& question);

  api::Texts files_;
  input::ServedFiles served_;
  harness::Crew crew_;
  decltype(crew_.pieces) arrived_;
  api::Host host_;
  /// The latest is kept, with its pieces, for the passes that follow.
  std::unique_ptr<api::Job> job_;
  input::Node job_name_;
};

}  // namespace respite::desk
