// What the WebAssembly module offers its worker, and asks of it (imports.js).
#include <cstddef>
#include <exception>
#include <new>
#include <string>

#include "sim/desk/desk.hpp"
#include "sim/input/formats.hpp"

extern "C" {
void respite_on_piece(std::size_t step, std::size_t index, const char* bytes, std::size_t size);
void respite_on_progress(double done);
}

namespace {

respite::desk::Desk& desk() {
  const auto on_piece = [](respite::harness::Piece piece, std::string_view bytes) {
    respite_on_piece(piece.step, piece.index, bytes.data(), bytes.size());
  };
  static respite::desk::Desk the_desk({on_piece, respite_on_progress});
  return the_desk;
}

}  // namespace

extern "C" {

void respite_put_file(const char* name, std::size_t name_size, const char* bytes, std::size_t size) {
  desk().put_file({name, name_size}, {bytes, size});
}

void respite_put_piece(std::size_t step, std::size_t index, const char* bytes, std::size_t size) {
  desk().put_piece({step, index}, {bytes, size});
}

/// The reply lasts until the next question. After a `failure`, the module is not to be used again.
const char* respite_ask(const char* question, std::size_t size) {
  static std::string reply;
  try {
    reply = desk().answer({question, size});
  } catch (const std::bad_alloc&) {
    return R"({"failure": "it ran out of memory"})";
  } catch (const std::exception& error) {
    reply = respite::input::to_json(respite::input::Node::table({{"failure", error.what()}}));
  }
  return reply.c_str();
}
}
