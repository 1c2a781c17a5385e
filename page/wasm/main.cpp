// What `worker.js` calls. A request and its answer are JSON.
#include <emscripten.h>

#include <exception>
#include <optional>
#include <string>

#include "carried.hpp"
#include "core/jobs/job.hpp"
#include "library/embedded.hpp"
#include "page/reading.hpp"

namespace demoscope {

// A page holds its own source, so it needs none of the built-ins.
std::span<const EmbeddedFile> embedded_studies() { return {}; }

namespace page {
namespace {

std::string request_text;
std::string answer_text;
std::optional<Reading> reading;

Json open_page(const Json& request) {
  set_job_mode(JobMode::slices);
  const Json extras = parse_json("the page", std::string(request.at("extras")));
  for (const auto& [path, bytes] : Field(extras, "the page").require("files").members()) {
    carried_files()[path] = bytes.hex_bytes();
  }
  reading.emplace(Contents(std::string(request.at("preset")), extras.at("presets")));
  return reading->layout();
}

Json answer_request() {
  try {
    const Json request = parse_json("the request", request_text);
    if (!reading) return open_page(request);
    return reading->update(request.at("commands"), request.at("seconds"));
  } catch (const std::exception& error) {
    return {{"failure", error.what()}};
  }
}

}  // namespace

extern "C" {

/// Where to write the next request.
EMSCRIPTEN_KEEPALIVE char* page_request(std::size_t size) {
  request_text.resize(size);
  return request_text.data();
}

/// It ends with a zero, and lasts until the next.
EMSCRIPTEN_KEEPALIVE const char* page_answer() {
  answer_text = dump_json(answer_request());
  return answer_text.c_str();
}

EMSCRIPTEN_KEEPALIVE const std::uint8_t* page_pixels() { return reading->pixels().data(); }
EMSCRIPTEN_KEEPALIVE std::size_t page_pixels_size() { return reading->pixels().size(); }

}  // extern "C"

}  // namespace page
}  // namespace demoscope
