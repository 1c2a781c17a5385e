// Turns notes into the causes that a reader is shown.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "pico8/why/past.hpp"
#include "pico8/why/roles.hpp"

namespace demoscope::pico8::why {

/// A note, with all that its parent adds to it.
struct Subject {
  Spot spot;  ///< With no note, it is something given, which `text` describes.
  Label label;
  /// For a store: the value that was read back, and from where.
  std::optional<Argument> value;
  Address address = 0;
  std::uint16_t mask = 0;
  std::string text;
  SourceSpan span;
  bool is_root = false;

  [[nodiscard]] auto parts() const {
    return std::tie(spot, label, value, address, mask, text, span, is_root);
  }
  bool operator<(const Subject& other) const { return parts() < other.parts(); }
};

inline Fixed fixed_of(double number) { return {static_cast<Raw>(number * Fixed::kOne)}; }

/// Of the full screen, if that is where the memory is.
std::optional<Point> pixel_at(Address address, std::uint16_t mask);

class Causes {
 public:
  Causes(Timeline& timeline, Past& past);

  CauseId id_of(const Subject& subject);
  /// Throws `Past::Unfinished`.
  const Cause& cause(CauseId id);

  /// The store that a nibble, byte or word of memory holds, or the two that its halves do.
  std::vector<Subject> stores(const Note& fetch, Position read, SourceSpan reader,
                              const Label& label);
  /// What a store drew with. `subject` may name one of its pixels, for just what bore on that.
  std::vector<Subject> state_of(const Subject& subject);

 private:
  /// A store, taken apart.
  struct Store {
    Note note;
    Spot call;
    std::vector<Note> state;
    std::vector<Note> sources;
  };

  Cause make(const Subject& subject);
  void add(Cause& cause, Spot spot, Label label = {});
  void add(Cause& cause, const std::vector<Subject>& subjects);
  void explain_variable(Cause& cause, int frame, const Note& note);
  void explain_counter(Cause& cause, int frame, const Note& note);
  void explain_element(Cause& cause, int frame, const Note& note);
  void explain_contents(Cause& cause, const Subject& subject, const Note& note);
  void explain_operation(Cause& cause, int frame, const Note& note);
  void explain_condition(Cause& cause, const Subject& subject, const Note& note);
  void explain_store(Cause& cause, const Subject& subject);
  const std::vector<CauseId>& conditions_from(Spot innermost);
  [[nodiscard]] bool was_picked(Spot table);
  [[nodiscard]] SourceSpan span_of(const Note& note) const;
  [[nodiscard]] bool sets_display(int frame, const Note& call);
  Store take_apart(Spot spot);
  [[nodiscard]] bool poked_between(Address address, Position after, Position before) const;

  Timeline& timeline_;
  Past& past_;
  const lua::Bytecode& bytecode_;
  std::map<Subject, CauseId> ids_;
  std::vector<const Subject*> subjects_;
  std::map<CauseId, Cause> made_;
  std::map<Spot, std::vector<CauseId>> conditions_;
};

}  // namespace demoscope::pico8::why
