#include "platform/child_process.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "platform/environment.hpp"
#include "platform/windows/win32.hpp"

namespace demoscope {
namespace {

void require(BOOL succeeded) {
  if (succeeded == 0) throw std::system_error(win32::last_error());
}

/// Beside this program, or on the PATH. Left to itself, Windows would also run one that came in the
/// working folder with somebody's cart.
std::wstring program_file(const std::string& name) {
  constexpr DWORD kLongestPath = 32768;
  std::wstring own(kLongestPath, L'\0');
  own.resize(GetModuleFileNameW(nullptr, own.data(), kLongestPath));
  const std::wstring folders = std::filesystem::path(own).parent_path().native() + L';' +
                               win32::widened(environment_variable("PATH").value_or(""));
  std::wstring file = win32::filled_by([&](wchar_t* text, DWORD size) {
    return SearchPathW(folders.c_str(), win32::widened(name).c_str(), L".exe", size, text, nullptr);
  });
  if (file.empty()) {
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  }
  return file;
}

/// A program splits its own command line. Backslashes are special to it only before a quote.
std::wstring command_line(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return win32::widened(line);
}

win32::Handle nameless_file() {
  std::array<wchar_t, MAX_PATH + 1> name{};
  require(BOOL(
      GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"dms", 0, name.data())));
  win32::Handle file = win32::open_shared(name.data(), GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING,
                                          FILE_FLAG_DELETE_ON_CLOSE);
  require(file != nullptr);
  return file;
}

/// It inherits those two handles alone. With another child's input open, that would never end.
win32::Handle create_process(const std::vector<std::string>& arguments, HANDLE input,
                             HANDLE messages) {
  const std::wstring file = program_file(arguments[0]);
  std::wstring line = command_line(arguments);
  std::array<HANDLE, 2> inherited{input, messages};
  for (HANDLE each : inherited) {
    require(SetHandleInformation(each, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
  }

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW start{{.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = input,
                        .hStdOutput = messages,
                        .hStdError = messages},
                       reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  require(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size));
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> list(
      start.lpAttributeList, DeleteProcThreadAttributeList);
  require(UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                    inherited.data(), sizeof inherited, nullptr, nullptr));

  PROCESS_INFORMATION made{};
  require(CreateProcessW(file.c_str(), line.data(), nullptr, nullptr, TRUE,
                         CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr,
                         &start.StartupInfo, &made));
  CloseHandle(made.hThread);
  return win32::Handle(made.hProcess);
}

class CreatedProcess final : public ChildProcess {
 public:
  explicit CreatedProcess(const std::vector<std::string>& arguments) {
    constexpr DWORD kPipeSize = 1 << 20;
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    require(CreatePipe(&read_end, &write_end, nullptr, kPipeSize));
    const win32::Handle childs_end(read_end);
    input_.reset(write_end);
    process_ = create_process(arguments, childs_end.get(), messages_.get());
  }

  ~CreatedProcess() override {
    if (!process_) return;
    TerminateProcess(process_.get(), 1);
    wait();
  }

  bool write(std::span<const std::uint8_t> bytes) override {
    DWORD written = 0;
    return WriteFile(input_.get(), bytes.data(), DWORD(bytes.size()), &written, nullptr) != 0;
  }

  bool wait() override {
    input_.reset();
    const win32::Handle process = std::move(process_);
    WaitForSingleObject(process.get(), INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(process.get(), &status);
    return status == 0;
  }

  std::string printed(std::size_t most_bytes) override {
    std::string text(most_bytes, '\0');
    DWORD read = 0;
    SetFilePointer(messages_.get(), 0, nullptr, FILE_BEGIN);
    ReadFile(messages_.get(), text.data(), DWORD(text.size()), &read, nullptr);
    text.resize(read);
    std::erase(text, '\r');
    return text;
  }

 private:
  win32::Handle messages_ = nameless_file();
  win32::Handle input_;
  win32::Handle process_;
};

}  // namespace

std::unique_ptr<ChildProcess> start_process(std::vector<std::string> arguments) {
  return std::make_unique<CreatedProcess>(arguments);
}

}  // namespace demoscope
