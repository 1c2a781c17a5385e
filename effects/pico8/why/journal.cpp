#include "pico8/why/journal.hpp"

#include <string>

#include "pico8/hardware/p8scii.hpp"

namespace demoscope::pico8::why {
namespace {

/// A page that has this much text keeps only the start of any more.
constexpr std::size_t kMostPageText = 128 << 10;
constexpr std::size_t kShortText = 32;

}  // namespace

void Journal::turn_page() {
  text_places_.clear();
  const bool wanted = next_ / kPageNotes <= last_page_;
  if (wanted && pages_.size() == kMostPages) pages_.pop_front();
  page_ = wanted ? &pages_.emplace_back(Page{next_}) : &discarded_;
  page_->notes.resize(kPageNotes);
  page_->causes.resize(kPageNotes + kPageNotes / 4);
  page_->texts.clear();
  note_ = page_->notes.data();
  cause_ = page_->causes.data();
  causes_end_ = cause_ + page_->causes.size();
}

void Journal::make_room(std::size_t causes) {
  if (next_ % kPageNotes == 0) turn_page();
  const std::size_t used = cause_ - page_->causes.data();
  if (used + causes <= page_->causes.size()) return;
  page_->causes.resize((used + causes) * 3 / 2);
  cause_ = page_->causes.data() + used;
  causes_end_ = page_->causes.data() + page_->causes.size();
}

std::uint32_t Journal::keep_text(const lua::Vm& vm, Value value) {
  const auto place = static_cast<std::uint32_t>(page_->texts.size());
  if (!value.is(lua::Type::string)) {
    page_->texts.push_back(vm.as_argument(value));
    return place;
  }
  const std::uint64_t name = std::uint64_t{value.payload()} << 32 | serial_of(vm.heap(), value);
  const auto [known, is_new] = text_places_.try_emplace(name, place);
  if (!is_new) return known->second;
  const std::string_view text = vm.heap().text(value);
  const bool cut = page_->text_bytes > kMostPageText && text.size() > kShortText;
  page_->texts.emplace_back(cut ? to_utf8(text.substr(0, kShortText)) + "..." : to_utf8(text));
  page_->text_bytes += cut ? kShortText : text.size();
  return place;
}

bool Journal::has(NoteId id) const {
  return id >= pages_.front().first && id < next_ && id / kPageNotes <= last_page_;
}

Note Journal::operator[](NoteId id) const {
  const Page& page = pages_[id / kPageNotes - pages_.front().first / kPageNotes];
  const std::size_t index = id - page.first;
  const Packed& packed = page.notes[index];
  const std::uint32_t first_cause = index == 0 ? 0 : page.notes[index - 1].causes_end;
  const Value value(static_cast<lua::Type>(packed.type), packed.payload);
  Note note{packed.deed, packed.where, packed.which, value.type()};
  note.condition = packed.condition;
  note.from.assign(page.causes.begin() + first_cause, page.causes.begin() + packed.causes_end);
  if (value.is(lua::Type::string) || packed.deed == Deed::contents) {
    note.value = page.texts[packed.payload];
  } else if (value.is_number()) {
    note.value = kFixedPoint.to_double(value.raw());
  } else if (value.is(lua::Type::true_) || value.is(lua::Type::false_)) {
    note.value = value.truthy();
  } else if (!value.is_nil()) {
    note.value = std::string(value.is(lua::Type::table) ? "{...}" : lua::type_name(value));
  }
  return note;
}

std::size_t Journal::bytes() const {
  std::size_t total = 0;
  for (const Page& page : pages_) {
    total += page.notes.capacity() * sizeof(Packed) + page.causes.capacity() * sizeof(NoteId) +
             page.texts.size() * sizeof(Argument) + page.text_bytes;
  }
  return total;
}

}  // namespace demoscope::pico8::why
