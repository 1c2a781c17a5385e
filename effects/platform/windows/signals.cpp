#include "platform/signals.hpp"

#include <atomic>

#include "platform/windows/win32.hpp"

namespace demoscope {
namespace {

std::atomic<bool> stop_signalled = false;

BOOL WINAPI note_stop(DWORD event) {
  stop_signalled = true;
  // When its terminal closes, the process ends as soon as this returns, or after a few seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void survive_file_size_limit() {}

void catch_stop_signals() { SetConsoleCtrlHandler(note_stop, TRUE); }

bool stop_requested() { return stop_signalled; }

}  // namespace demoscope
