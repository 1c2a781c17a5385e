#include "window/platform.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

#include "platform/environment.hpp"
#include "widgets/borrowed_letters.hpp"
#include "widgets/gl.hpp"
#include "widgets/theme.hpp"

namespace demoscope::app {
namespace {

constexpr Point kSmallest{640, 400};
constexpr Point kPastAnyMonitor{16384, 16384};

[[noreturn]] void fail_to_open(std::string_view missing) {
  const char* detail = nullptr;
  glfwGetError(&detail);
  const std::string message = fmt::format(
      "cannot open the window: {} ({}). 'demoscope render EFFECT -o FILE' works without one",
      missing, detail != nullptr ? detail : "no reason given");
  glfwTerminate();
  throw Error(message);
}

/// The user's choice of scale, or else the system's.
float chosen_scale(float system_scale) {
  const std::string text = environment_variable("DEMOSCOPE_SCALE").value_or("");
  if (text.empty()) return std::clamp(system_scale, 1.0F, 4.0F);
  const double scale = kFixedPoint.to_double(kFixedPoint.parse(text).value_or(0));
  if (scale < 0.5 || scale > 4) {
    throw Error(fmt::format("DEMOSCOPE_SCALE is '{}', but takes a number from 0.5 to 4", text));
  }
  return float(scale);
}

float scale_for(GLFWwindow* window) {
  float system_scale = 1;
  glfwGetWindowContentScale(window, &system_scale, nullptr);
  return chosen_scale(system_scale);
}

struct Placement {
  Rect area;
  bool maximised = false;
};

Placement first_placement(std::optional<Point> size) {
  Rect desktop{0, 0, 1280, 720};
  float system_scale = 1;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, &desktop.x, &desktop.y, &desktop.width, &desktop.height);
    glfwGetMonitorContentScale(monitor, &system_scale, nullptr);
  }
  const float scale = chosen_scale(system_scale);
  const Point wanted = size.value_or(Point{1920, 1080});
  const int width =
      int(std::min(float(std::max(wanted.x, kSmallest.x)) * scale, float(desktop.width)));
  const int height =
      int(std::min(float(std::max(wanted.y, kSmallest.y)) * scale, float(desktop.height)));
  return {{desktop.x + (desktop.width - width) / 2, desktop.y + (desktop.height - height) / 2,
           width, height},
          width == desktop.width && height == desktop.height};
}

void show(GLFWwindow* window, const Placement& placement) {
  const auto& [area, maximised] = placement;
  glfwGetError(nullptr);
  glfwSetWindowPos(window, area.x, area.y);
  // Wayland neither takes a position nor tells the work area, and Weston ends a program whose frame
  // must shrink as it is maximised. So there it starts well inside the screen.
  const bool must_grow = maximised && glfwGetError(nullptr) != GLFW_NO_ERROR;
  const int quarters = must_grow ? 3 : 4;
  glfwSetWindowSize(window, area.width * quarters / 4, area.height * quarters / 4);
  glfwShowWindow(window);
  // There too, the first buffer has the size that the window was made with, so it goes first.
  glfwSwapBuffers(window);
  if (maximised) glfwMaximizeWindow(window);
}

GLFWwindow* create_window(std::optional<Point> size) {
  if (glfwInit() == GLFW_FALSE) fail_to_open("there is no display");
  const Placement placement = first_placement(size);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "demoscope");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "demoscope");
  GLFWwindow* window = glfwCreateWindow(kSmallest.x, kSmallest.y, "demoscope", nullptr, nullptr);
  if (window == nullptr) fail_to_open("OpenGL 3.3 is missing");
  glfwMakeContextCurrent(window);
  if (!load_gl(glfwGetProcAddress)) fail_to_open("OpenGL 3.3 is missing");
  glfwSwapInterval(1);
  show(window, placement);
  return window;
}

}  // namespace

void Platform::CloseWindow::operator()(GLFWwindow* window) const {
  glfwDestroyWindow(window);
  glfwTerminate();
}

Platform::Platform(std::optional<Point> size)
    : window_(create_window(size)), input_(window_.get()) {
  ImGui::CreateContext();
  configure_gui();
  ImGui_ImplGlfw_InitForOpenGL(window_.get(), false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Platform::~Platform() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Platform::wait(double seconds) {
  if (seconds > 0) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
}

void Platform::begin_frame(Keyboard& keys) {
  const bool has_more_letters = find_wanted_letters();
  if (const float scale = scale_for(window_.get()); scale != scale_ || has_more_letters) {
    scale_ = scale;
    theme::apply(scale);
    load_fonts(scale);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  // Work in the framebuffer's own pixels, so that a picture's pixel is a whole number of them.
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = io.DisplaySize * io.DisplayFramebufferScale.x;
  io.DisplayFramebufferScale = {1, 1};
  input_.feed(keys);
  ImGui::NewFrame();
}

void Platform::end_frame() {
  ImGui::Render();
  FrameContents contents;
  contents.add(input_.exposures());
  contents.add_lists(*ImGui::GetDrawData());
  pictures_.describe_frame(contents);
  if (contents != on_screen_) {
    on_screen_ = std::move(contents);
    // Clearing is far cheaper than a window background under software OpenGL.
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(theme::kPanel);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_.get());
  }
  pictures_.end_frame();
}

bool Platform::closing() const { return glfwWindowShouldClose(window_.get()) != 0; }

void Platform::close() { glfwSetWindowShouldClose(window_.get(), GLFW_TRUE); }

void Platform::hide() { glfwHideWindow(window_.get()); }

void Platform::stay_open() { glfwSetWindowShouldClose(window_.get(), GLFW_FALSE); }

bool Platform::minimised() const { return glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) != 0; }

Point Platform::size() const {
  if (glfwGetWindowAttrib(window_.get(), GLFW_MAXIMIZED) != 0) return kPastAnyMonitor;
  Point size;
  glfwGetWindowSize(window_.get(), &size.x, &size.y);
  const float scale = scale_for(window_.get());
  return {int(float(size.x) / scale), int(float(size.y) / scale)};
}

void Platform::set_title(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  glfwSetWindowTitle(window_.get(), title.c_str());
}

}  // namespace demoscope::app
