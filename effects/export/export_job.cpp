#include "export/export_job.hpp"

#include <utility>

namespace demoscope {

void ExportJob::start(Work work) {
  outcome_.reset();
  job_.start([work = std::move(work)](const Slice& slice) -> SliceEnd<std::string> {
    return {work(slice.monitor)};
  });
}

void ExportJob::abandon() {
  outcome_.reset();
  job_.abandon();
}

std::optional<ExportJob::Outcome> ExportJob::outcome() {
  if (outcome_) return outcome_;
  try {
    if (auto text = job_.take()) {
      outcome_ = {Outcome::Kind::done, std::move(*text)};
    } else if (!job_.busy()) {
      outcome_ = {Outcome::Kind::cancelled, {}};
    }
  } catch (const Error& error) {
    outcome_ = {Outcome::Kind::failed, error.diagnostic().text()};
  }
  return outcome_;
}

}  // namespace demoscope
