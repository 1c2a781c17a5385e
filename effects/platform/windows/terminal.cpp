// The program is marked as one with a window, so that it opens with no console. Windows then gives
// it no streams but those that were redirected.
#include "platform/terminal.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <iterator>

#include "platform/windows/win32.hpp"

// The C library's own parser, which `wmain` is started by. No header declares it.
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment,
                              int expand_wildcards, int* new_mode);

namespace demoscope {
namespace {

bool errors_are_unseen = false;

HANDLE handle_behind(std::FILE* stream) {
  return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE
                             : reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

bool leads_somewhere(std::FILE* stream) {
  return GetFileType(handle_behind(stream)) != FILE_TYPE_UNKNOWN;
}

}  // namespace

std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** words = nullptr;
  wchar_t** environment = nullptr;
  int new_mode = 0;
  __wgetmainargs(&count, &words, &environment, /*expand_wildcards=*/1, &new_mode);
  std::vector<std::string> arguments;
  std::transform(words + std::min(count, 1), words + count, std::back_inserter(arguments),
                 win32::narrowed);
  return arguments;
}

void join_terminal() {
  const bool attached = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
  errors_are_unseen = !attached && !leads_somewhere(stderr);
  for (std::FILE* stream : {stdout, stderr}) {
    if (!leads_somewhere(stream)) std::freopen(attached ? "CONOUT$" : "NUL", "w+", stream);
    _setmode(_fileno(stream), _O_BINARY);
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);
}

void write_text(std::FILE* stream, std::string_view utf8) {
  HANDLE console = handle_behind(stream);
  DWORD mode = 0;
  if (GetConsoleMode(console, &mode) == 0) {
    std::fwrite(utf8.data(), 1, utf8.size(), stream);
    return;
  }
  // A console reads bytes in its own code page, which is the shell's to choose.
  const std::wstring text = win32::widened(utf8);
  DWORD written = 0;
  WriteConsoleW(console, text.data(), DWORD(text.size()), &written, nullptr);
}

void alert_if_unseen(std::string_view utf8) {
  if (!errors_are_unseen) return;
  MessageBoxW(nullptr, win32::widened(utf8).c_str(), L"demoscope", MB_OK | MB_ICONERROR);
}

}  // namespace demoscope
