#include "panels/source/expression_menu.hpp"

#include <algorithm>

#include "core/inspect/watch.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

void hold_at(Context& context, SourceSpan expression, const Argument& value) {
  const auto* number = std::get_if<double>(&value);
  const auto* truth = std::get_if<bool>(&value);
  if (number == nullptr && truth == nullptr)
    throw Error("only a number, true or false can be held, and this is none of them here");
  const double held = number != nullptr ? *number : *truth ? 1 : 0;
  Document& document = context.document();
  set_held(document, expression, document.outline().numbers.from_double(held));
}

void hold_as_it_is(Context& context, const Watched& expression) {
  context.errands.ask(context, [subject = context.subject(), expression](Timeline& timeline) {
    return [expression, value = values_at(timeline, subject, {&expression, 1}).front()](
               Context& later) { hold_at(later, expression.span, value); };
  });
}

}  // namespace

void toggle_painted(Document& document, const Watched& expression) {
  document.set_painted(document.effect().painted == expression ? Watched{} : expression);
}

void toggle_muted(Document& document, SourceSpan call) {
  Setup setup = document.setup();
  if (std::erase(setup.muted, call) == 0) setup.muted.push_back(call);
  document.set_setup(std::move(setup));
}

void set_held(Document& document, SourceSpan expression, std::optional<Raw> value) {
  Setup setup = document.setup();
  const auto found = std::find_if(setup.held.begin(), setup.held.end(),
                                  [&](const Held& each) { return each.span == expression; });
  if (found == setup.held.end()) {
    if (value) setup.held.push_back({expression, *value});
  } else if (value) {
    found->value = *value;
  } else {
    setup.held.erase(found);
  }
  document.set_setup(std::move(setup));
}

void take_expression_keys(Context& context, const Watched& expression) {
  if (context.keys.typing()) return;
  if (context.keys.take(kPaintKey)) toggle_painted(context.document(), expression);
  if (context.keys.take(kWatchKey)) context.watch(expression);
}

void expression_menu_items(Context& context, const Watched& expression) {
  Document& document = context.document();
  {
    const FontScope mono(Font::mono);
    label(fit_text(text_of(*context.player().program(), expression), px(260)), theme::kDimText);
  }
  if (ImGui::MenuItem("Paint the picture with it", kPaintKey.text().c_str(),
                      document.effect().painted == expression)) {
    toggle_painted(document, expression);
  }
  name_item("Paint");
  if (ImGui::MenuItem("Watch and plot it", kWatchKey.text().c_str())) context.watch(expression);
  name_item("Watch");
  if (expression.span.empty()) return;

  const std::vector<Held>& held = document.setup().held;
  const bool is_held = std::any_of(held.begin(), held.end(),
                                   [&](const Held& each) { return each.span == expression.span; });
  if (ImGui::MenuItem("Hold it at one value", nullptr, is_held, !context.player().settling())) {
    if (is_held) {
      set_held(document, expression.span, std::nullopt);
    } else {
      hold_as_it_is(context, expression);
    }
  }
  name_item("Hold");
}

}  // namespace demoscope::app
