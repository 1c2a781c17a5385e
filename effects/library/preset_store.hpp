#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/effect.hpp"
#include "library/sharing.hpp"

namespace demoscope {

struct PresetEntry {
  std::string name;
  bool built_in = false;
};

/// Where a link finds the preset that it names.
class Presets {
 public:
  virtual ~Presets() = default;

  /// Throws `Error` if the effect has none of that name.
  [[nodiscard]] virtual Effect load(const Effect& base, const std::string& name) const = 0;
};

/// The named presets of each effect: those built in, and the user's, which are one file each. A
/// name may be any text. Every call that changes something throws `Error` if it cannot.
class PresetStore final : public Presets {
 public:
  /// Under the XDG data directory.
  PresetStore();
  explicit PresetStore(std::filesystem::path folder);

  /// Built-in ones first, each group by name.
  [[nodiscard]] std::vector<PresetEntry> list(const std::string& effect) const;
  /// Whether saving under that name would replace a preset of the user's.
  [[nodiscard]] bool exists(const std::string& effect, const std::string& name) const;
  [[nodiscard]] Effect load(const Effect& base, const std::string& name) const override;

  /// Replaces a preset of the user's without asking. A built-in one's name is refused. Returns
  /// `SharedPreset::notes`.
  std::vector<std::string> save(const Effect& effect, const std::string& name,
                                const Consent& consent = {}) const;
  void rename(const std::string& effect, const std::string& from, const std::string& to) const;
  void remove(const std::string& effect, const std::string& name) const;

  [[nodiscard]] std::filesystem::path path_of(const std::string& effect,
                                              const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace demoscope
