#include "ui/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace demoscope::ui_test {
namespace {

/// `arguments` behind an `env` that gives them their folder and environment.
std::vector<std::string> through_env(const std::vector<std::string>& arguments,
                                     const Process::Options& options) {
  std::vector<std::string> command{"env", "--chdir=" + options.folder.string()};
  for (const auto& [name, value] : options.environment) {
    if (value.empty()) command.push_back("--unset=" + name);
  }
  for (const auto& [name, value] : options.environment) {
    if (!value.empty()) command.push_back(fmt::format("{}={}", name, value));
  }
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

}  // namespace

// Not `fork`, which is slow to copy a sanitized program's page tables.
Process::Process(const std::vector<std::string>& arguments, const Options& options) {
  std::vector<std::string> command = through_env(arguments, options);
  std::vector<char*> pointers(command.size() + 1);
  for (std::size_t index = 0; index < command.size(); ++index) {
    pointers[index] = command[index].data();
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, options.output.c_str(),
                                   O_WRONLY | O_CREAT | O_APPEND, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + arguments[0]);
}

Process::~Process() { stop(SIGTERM); }

void Process::reap(int flags) {
  int status = 0;
  if (status_ || waitpid(id_, &status, flags) != id_) return;
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool Process::running() {
  reap(WNOHANG);
  return !status_;
}

int Process::wait() {
  reap(0);
  return status_.value_or(-1);
}

void Process::stop(int signal) {
  if (running()) kill(id_, signal);
  wait();
}

}  // namespace demoscope::ui_test
