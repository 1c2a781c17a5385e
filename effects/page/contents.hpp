// What a page holds, as `export/page.cpp` wrote it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "library/json_fields.hpp"
#include "library/preset_store.hpp"

namespace demoscope::page {

/// The effect as it was exported, and its presets, which all have its source.
class Contents final : public Presets {
 public:
  /// Throws `Error`.
  Contents(std::string_view preset, Json presets);

  [[nodiscard]] const Effect& exported() const { return exported_; }
  [[nodiscard]] std::vector<std::string> preset_names() const;
  [[nodiscard]] Effect load(const Effect& base, const std::string& name) const override;

 private:
  Effect exported_;
  Json source_;
  Json presets_;  ///< Each is a name and a preset with no source.
};

}  // namespace demoscope::page
