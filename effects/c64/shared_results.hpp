#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace demoscope::c64 {

/// The results of a pure function that are still held somewhere, and the one last asked for. Any
/// thread may use it.
template <typename Key, typename Result>
class SharedResults {
 public:
  template <typename Make>
  std::shared_ptr<const Result> find_or(Key key, Make make) {
    std::unique_lock lock(mutex_);
    for (const auto& [known, held] : entries_) {
      if (auto result = known == key ? held.lock() : nullptr) return last_ = result;
    }
    lock.unlock();
    auto result = std::make_shared<const Result>(make());
    lock.lock();
    std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
    entries_.emplace_back(std::move(key), result);
    return last_ = result;
  }

 private:
  std::mutex mutex_;
  std::vector<std::pair<Key, std::weak_ptr<const Result>>> entries_;
  std::shared_ptr<const Result> last_;
};

}  // namespace demoscope::c64
