// Times carts on our machine and on other PICO-8 runtimes, in one run, and prints the ratios.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "calls.hpp"
#include "scratch_folder.hpp"
#include "trial.hpp"

namespace demoscope::bench {
namespace {

namespace fs = std::filesystem;

struct Options {
  std::vector<fs::path> carts;
  std::vector<fs::path> peers;
  std::vector<fs::path> partial_peers;
  fs::path baseline;
  std::optional<std::string> calls;
  int frames = 60;
  int rounds = 5;
  bool verbose = false;
};

/// Our machine, our timeline, the peers, then the partial peers.
using Row = std::vector<std::optional<Trial>>;
constexpr std::size_t kFirstPeer = 2;

/// The best of several rounds, each of which visits every runtime, so that all meet the same noise.
Row time_cart(const fs::path& cart, const Options& options) {
  std::vector<Starter> starters{[&] { return start_machine(cart); },
                                [&] { return start_timeline(cart); }};
  for (const auto* group : {&options.peers, &options.partial_peers}) {
    for (const fs::path& peer : *group)
      starters.emplace_back([&] { return start_peer(peer, cart); });
  }
  Row best(starters.size());
  for (int round = 0; round < options.rounds; ++round) {
    for (std::size_t column = 0; column < best.size(); ++column) {
      if (round > 0 && !best[column]) continue;
      const auto trial = run_trial(starters[column], options.frames, options.verbose);
      if (trial && (round == 0 || trial->milliseconds < best[column]->milliseconds)) {
        best[column] = trial;
      }
    }
  }
  // A peer whose picture stands still where ours moves has given up on the cart.
  for (auto& trial : best) {
    if (trial && best[0] && best[0]->moved && !trial->moved) trial.reset();
  }
  return best;
}

/// Allows for pixel formats with five bits a channel.
bool same_picture(const Screen& left, const Screen& right) {
  return std::equal(left.begin(), left.end(), right.begin(), [](Rgb one, Rgb other) {
    return std::max({std::abs(one.red - other.red), std::abs(one.green - other.green),
                     std::abs(one.blue - other.blue)}) < 12;
  });
}

class Table {
 public:
  explicit Table(const Options& options) : options_(options) {
    if (!options.baseline.empty()) baseline_ = time_cart(options.baseline, options);
    fmt::print("CPU ms a frame, best of {} rounds of {} frames{}.\n", options.rounds,
               options.frames,
               baseline_.empty() ? "" : ", less " + options.baseline.filename().string());
    fmt::print("* The last picture differs from ours. - The cart failed or hung.\n\n");
    fmt::print("{:<28}{:>9} {:>9} ", "cart", "ours", "history");
    for (const auto* group : {&options.peers, &options.partial_peers}) {
      for (const fs::path& peer : *group) fmt::print("{:>9} ", peer.stem().string());
    }
    fmt::print("{:>9}\n", "best/ours");
  }

  void add(const fs::path& cart) {
    const Row row = time_cart(cart, options_);
    fmt::print("{:<28.27}", cart.stem().string());
    std::optional<double> best;
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (!row[column]) {
        fmt::print("{:>9} ", "-");
        continue;
      }
      const double time = net(row, column);
      fmt::print("{:>9.4f}{}", time,
                 row[0] && !same_picture(row[0]->last, row[column]->last) ? '*' : ' ');
      if (column >= kFirstPeer && column < kFirstPeer + options_.peers.size()) {
        best = std::min(best.value_or(time), time);
      }
    }
    if (row[0] && row[1]) history_costs_.push_back(row[1]->milliseconds / row[0]->milliseconds);
    if (row[0] && best) {
      ratios_.push_back(*best / net(row, 0));
      fmt::print("{:>8.2f}x", ratios_.back());
    }
    fmt::print("\n");
  }

  void finish() const {
    if (!ratios_.empty()) {
      fmt::print(
          "\nAgainst the best peer on each of {} carts: {:.2f}x in geometric mean, {:.2f}x at "
          "least.",
          ratios_.size(), geometric_mean(ratios_),
          *std::min_element(ratios_.begin(), ratios_.end()));
    }
    if (!history_costs_.empty()) {
      fmt::print("\nKeeping history takes {:+.1f}% in geometric mean.\n",
                 100 * (geometric_mean(history_costs_) - 1));
    }
  }

 private:
  static double geometric_mean(const std::vector<double>& numbers) {
    const auto add_log = [](double sum, double each) { return sum + std::log(each); };
    return std::exp(std::accumulate(numbers.begin(), numbers.end(), 0.0, add_log) /
                    double(numbers.size()));
  }

  /// Never less than a microsecond, which is all that a difference of two timings can show.
  [[nodiscard]] double net(const Row& row, std::size_t column) const {
    const auto time_in = [&](const Row& trials) {
      return trials.empty() ? 0 : trials[column].value_or(Trial{}).milliseconds;
    };
    return std::max(time_in(row) - time_in(baseline_), 0.001);
  }

  const Options& options_;
  Row baseline_;
  std::vector<double> ratios_;
  std::vector<double> history_costs_;
};

void add_calls(Table& table, const std::string& wanted) {
  const ScratchFolder folder;
  for (const CallCart& cart : call_carts()) {
    if (wanted != "all" && !cart.name.starts_with(wanted)) continue;
    table.add(folder.write(cart.name + ".p8", cart.text));
  }
}

}  // namespace
}  // namespace demoscope::bench

int main(int argc, char** argv) try {
  demoscope::bench::Options options;
  CLI::App app("Times carts that flip, with no CPU limit, here and on other PICO-8 runtimes.");
  CLI::App* work = app.add_option_group("What to time")->require_option();
  work->add_option("carts", options.carts)->check(CLI::ExistingFile);
  work->add_option("--calls", options.calls,
                   "Each drawing call at each size whose name starts with this, or `all`");
  app.add_option("--peer", options.peers, "A libretro core that runs one cart frame a call")
      ->allow_extra_args(false)
      ->check(CLI::ExistingFile);
  app.add_option("--partial", options.partial_peers, "The same, shown but left out of the ratios")
      ->allow_extra_args(false)
      ->check(CLI::ExistingFile);
  app.add_option("--baseline", options.baseline, "An empty cart, whose time is taken off each")
      ->check(CLI::ExistingFile);
  app.add_option("--frames", options.frames)->check(CLI::PositiveNumber)->capture_default_str();
  app.add_option("--rounds", options.rounds)->check(CLI::PositiveNumber)->capture_default_str();
  app.add_flag("--verbose", options.verbose, "Show what the runtimes print");
  CLI11_PARSE(app, argc, argv);

  demoscope::bench::Table table(options);
  for (const auto& cart : options.carts) table.add(cart);
  if (options.calls) demoscope::bench::add_calls(table, *options.calls);
  table.finish();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
