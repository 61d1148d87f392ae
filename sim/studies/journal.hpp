#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace respite::studies {

/// Somewhere that outlasts the program, and holds texts by name.
class JournalStore {
 public:
  JournalStore() = default;
  JournalStore(const JournalStore&) = delete;
  JournalStore& operator=(const JournalStore&) = delete;
  virtual ~JournalStore() = default;

  /// Calls `take` with each line of that text, if there is one.
  virtual void read(const std::string& name, const std::function<void(std::string_view)>& take) = 0;
  /// Called from any thread, but from one at a time.
  virtual void append(const std::string& name, std::string_view text) = 0;
};

/// The finished cells of a sweep, a line for each, so that neither a stop nor a kill loses them.
class Journal {
 public:
  using Figures = std::vector<double>;

  /// Its name follows from `identity`, the text of all that decides the figures, so that a different sweep in
  /// the same store neither reads nor spoils it. With no store, nothing is kept.
  Journal(JournalStore* store, std::string_view identity);

  /// By cell, each with `width` figures. A line that was cut short is passed over.
  [[nodiscard]] std::map<std::size_t, Figures> read(std::size_t width) const;
  /// May be called from any thread.
  void add(std::size_t cell, const Figures& figures);

 private:
  JournalStore* store_;
  std::string name_;
  std::mutex writing_;
};

}  // namespace respite::studies
