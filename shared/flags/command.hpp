// Declares a program's commands and flags as plain data, so that only one file has to compile CLI11.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "shared/base/enum.hpp"

namespace driftlock {

inline constexpr int kExitDone = 0;
inline constexpr int kExitFailed = 1;    // a threshold, a mismatch, a refusal, a lost connection
inline constexpr int kExitBadInput = 2;  // bad usage or a bad file

struct Flag {
  enum class Takes : std::uint8_t { nothing, one, many };

  std::string name;  // "--laps"; or "FILE", for an argument that is known by its position and must be given
  std::string help;
  std::string value_name;
  Takes takes = Takes::one;
  bool required = false;
  std::function<void(const std::string&)> set;     // throws BadInput
  std::function<std::vector<std::string>()> show;  // the target's value: none if it is unset

  Flag& shown_as(std::string placeholder);  // "FILE", in --help
  Flag& optional();
};

// These throw BadInput. Each takes any letter case, and 3.0 for 3.
bool parse_switch(const std::string& text);
double parse_real(const std::string& text, double lowest, double highest);
std::uint64_t parse_whole(const std::string& text, std::uint64_t lowest, std::uint64_t highest);
std::size_t parse_choice(const std::string& text, std::span<const std::string_view> choices);

// A target's value when its flag is declared is the default. Those of `number` and `choice` may be a std::optional.
class Command {
  template <class T>
  static T plain(std::optional<T>);
  template <class T>
  using Plain = decltype(plain(std::optional(std::declval<T>())));

 public:
  Command(std::string name, std::string help) : name_(std::move(name)), help_(std::move(help)) {}

  Command& subcommand(std::string name, std::string help);

  // Returns the options that `run` will be given, for the flags to fill. `run` returns the exit status.
  template <class Options>
  Options& runs(int (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    action_ = [run, options] { return run(*options); };
    return *options;
  }

  Flag& flag(std::string name, bool& target, std::string help);    // --json
  Flag& on_off(std::string name, bool& target, std::string help);  // --record off
  Flag& text(std::string name, std::string& target, std::string help);
  Flag& texts(std::string name, std::vector<std::string>& target, std::string help);  // may be repeated

  // Whole numbers are never negative.
  template <class T>
  Flag& number(std::string name, T& target, Plain<T> lowest, Plain<T> highest, std::string help) {
    using Number = Plain<T>;
    constexpr bool kWhole = std::is_integral_v<Number>;
    Flag& added = add(std::move(name), std::move(help), kWhole ? "N" : "X");
    added.set = [=, &target](const std::string& typed) {
      if constexpr (kWhole) {
        target = static_cast<Number>(parse_whole(typed, lowest, highest));
      } else {
        target = static_cast<Number>(parse_real(typed, lowest, highest));
      }
    };
    added.show = shows(target, [](Number value) { return kWhole ? std::to_string(value) : real_text(value); });
    return added;
  }

  template <class T>
  Flag& choice(std::string name, T& target, std::string help) {
    using E = Plain<T>;
    Flag& added = add(std::move(name), std::move(help), choices_text(kNames<E>));
    added.set = [&target](const std::string& typed) { target = static_cast<E>(parse_choice(typed, kNames<E>)); };
    added.show = shows(target, [](E value) { return std::string(name_of(value)); });
    return added;
  }

  // Adds --config FILE. Each flag is then also a key of that file and a variable that starts with `prefix`: for
  // --http-port, http_port and <prefix>HTTP_PORT. A flag beats a variable, which beats the file.
  void configurable(std::string prefix);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& help() const { return help_; }
  [[nodiscard]] const std::list<Flag>& flags() const { return flags_; }

 private:
  friend class CommandLine;

  Flag& add(std::string name, std::string help, std::string value_name);
  static std::string choices_text(std::span<const std::string_view> choices);
  static std::string real_text(auto value) { return real_text(static_cast<double>(value)); }
  static std::string real_text(double value);

  static auto shows(const auto& target, auto spell) {
    return [&target, spell]() -> std::vector<std::string> {
      const std::optional value = target;
      if (!value) return {};
      return {spell(*value)};
    };
  }

  std::string name_;
  std::string help_;
  std::list<Flag> flags_;
  std::list<Command> subcommands_;
  std::function<int()> action_;
  std::string variable_prefix_;  // empty unless it is configurable
};

// All of main: parses, answers --help and --version, runs the chosen command and returns the exit status. An exception
// becomes one line on standard error, and kExitBadInput if it is a BadInput, else kExitFailed.
int run_program(const Command& program, int argc, const char* const* argv);

}  // namespace driftlock
