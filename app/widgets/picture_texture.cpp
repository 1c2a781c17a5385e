#include "widgets/picture_texture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <string>

#include "core/embedded.hpp"
#include "widgets/gl.hpp"
#include "widgets/theme.hpp"

namespace demoscope {
std::span<const EmbeddedFile> embedded_shaders();
}

namespace demoscope::app {

// Not file-local, because the renderer's state holds them.
enum class ShaderVariant : std::uint8_t { plain, shrunk, stretched, decorated };

struct PictureQuad {
  std::shared_ptr<PictureTexture::Planes> planes;
  ImVec2 min;
  ImVec2 max;
  Rect area;
  PictureLook look;
  ShaderVariant variant = ShaderVariant::plain;
};

namespace {

/// In the order of their texture units.
enum PlaneIndex : std::uint8_t { kPixelPlane, kPalettePlane, kLevelPlane, kMarkPlane };
constexpr std::array kPlaneNames{"pixels", "palette", "levels", "marks"};

void attach_shader(GLuint program, GLenum stage, std::string_view name, const char* defines) {
  const EmbeddedFile* file = find_embedded(embedded_shaders(), name);
  const std::string text =
      std::string("#version 330 core\n").append(defines).append(file->contents);
  const char* source = text.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

GLuint link_picture_program(ShaderVariant variant) {
  constexpr std::array kDefines{"", "#define SHRUNK\n", "#define STRETCHED\n",
                                "#define DECORATED\n"};
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, "picture.vert", "");
  attach_shader(program, GL_FRAGMENT_SHADER, "picture.frag", kDefines[std::size_t(variant)]);
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == 0) {
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, GLsizei(log.size()), nullptr, log.data());
    throw Error(std::string("the graphics driver refused the picture's shader: ") + log.data());
  }
  glUseProgram(program);
  for (int unit = 0; unit < std::ssize(kPlaneNames); ++unit) {
    glUniform1i(glGetUniformLocation(program, kPlaneNames[unit]), unit);
  }
  return program;
}

void set_decorations(GLuint program, const PictureLook& look) {
  const auto at = [&](const char* name) { return glGetUniformLocation(program, name); };
  std::array<ImVec4, 8> tints{};
  for (std::size_t level = 0; level < std::min(look.tints.size(), tints.size()); ++level) {
    tints[level] = ImGui::ColorConvertU32ToFloat4(to_colour(look.tints[level].colour));
    tints[level].w = look.tints[level].opacity;
  }
  const ImVec4 lit = ImGui::ColorConvertU32ToFloat4(theme::kChanged);
  glUniform4fv(at("tints"), GLsizei(tints.size()), &tints[0].x);
  glUniform3f(at("lit_colour"), lit.x, lit.y, lit.z);
  glUniform1f(at("dimming"), look.dim_unlit ? 0.7F : 0);
  glUniform1f(at("border"), px(1));
  glUniform2i(at("grid_origin"), look.grid_origin.x, look.grid_origin.y);
  glUniform1i(at("show_levels"), int(!look.tints.empty()));
  glUniform1i(at("show_marks"), int(look.marks));
  glUniform1i(at("show_grid"), int(look.grid));
  glUniform1i(at("show_crt"), int(look.crt));
}

}  // namespace

struct PictureTexture::Planes {
  std::array<GLuint, kPlaneNames.size()> textures{};
  /// Differs after each fill, and between any two of these.
  std::uint64_t version = 0;

  Planes() {
    glGenTextures(GLsizei(textures.size()), textures.data());
    for (const GLuint texture : textures) {
      glBindTexture(GL_TEXTURE_2D, texture);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
  }
  ~Planes();
  Planes(const Planes&) = delete;
  Planes& operator=(const Planes&) = delete;

  void fill(PlaneIndex plane, GLenum format, int width, int height, const void* bytes) {
    static std::uint64_t fills = 0;
    version = ++fills;
    glBindTexture(GL_TEXTURE_2D, textures[plane]);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, format == GL_RED ? GL_R8 : GL_RGB8, width, height, 0, format,
                 GL_UNSIGNED_BYTE, bytes);
  }
};

struct PictureRenderer::State {
  /// Dear ImGui's context is global, and so is ours.
  static inline State* current = nullptr;

  std::array<GLuint, 4> programs{};
  std::deque<PictureQuad> quads;  ///< A deque, because draw commands point into it.

  /// Runs inside Dear ImGui's renderer, whose vertex array is bound and unused.
  static void render(const ImDrawList* /*list*/, const ImDrawCmd* command) {
    const auto& quad = *static_cast<const PictureQuad*>(command->UserCallbackData);
    GLuint& program = current->programs[std::size_t(quad.variant)];
    if (program == 0) program = link_picture_program(quad.variant);
    glUseProgram(program);
    for (int unit = int(kPlaneNames.size()) - 1; unit >= 0; --unit) {
      glActiveTexture(GL_TEXTURE0 + unit);
      glBindTexture(GL_TEXTURE_2D, quad.planes->textures[unit]);
    }

    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec4 clip = command->ClipRect;
    const Rect area = quad.area;
    glScissor(int(clip.x), int(screen.y - clip.w), std::max(int(clip.z - clip.x), 0),
              std::max(int(clip.w - clip.y), 0));
    glUniform4f(glGetUniformLocation(program, "box"), 2 * quad.min.x / screen.x - 1,
                1 - 2 * quad.min.y / screen.y, 2 * quad.max.x / screen.x - 1,
                1 - 2 * quad.max.y / screen.y);
    glUniform4f(glGetUniformLocation(program, "area"), float(area.x), float(area.y),
                float(area.x + area.width), float(area.y + area.height));
    glUniform1f(glGetUniformLocation(program, "zoom"),
                (quad.max.x - quad.min.x) / float(area.width));
    if (quad.variant == ShaderVariant::decorated) set_decorations(program, quad.look);
    glDisable(GL_BLEND);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  }
};

PictureTexture::Planes::~Planes() {
  // One that outlives the renderer has already gone with the GL context.
  if (PictureRenderer::State::current == nullptr) return;
  glDeleteTextures(GLsizei(textures.size()), textures.data());
}

PictureRenderer::PictureRenderer() : state_(std::make_unique<State>()) {
  State::current = state_.get();
}

PictureRenderer::~PictureRenderer() {
  for (const GLuint program : state_->programs) glDeleteProgram(program);
  State::current = nullptr;
}

void PictureRenderer::describe_frame(FrameContents& contents) const {
  for (const auto& [planes, min, max, area, look, variant] : state_->quads) {
    const auto& [chosen_area, tints, marks, dim_unlit, grid, grid_origin, crt] = look;
    contents.add(planes->version, min, max, area, marks, dim_unlit, grid, grid_origin, crt);
    for (const Tint& tint : tints) contents.add(tint.colour, tint.opacity);
  }
}

void PictureRenderer::end_frame() { state_->quads.clear(); }

void PictureTexture::upload(const Picture& picture) {
  if (picture.pixels.empty()) return;
  const bool same_colours =
      std::equal(picture.palette.begin(), picture.palette.end(), colours_.begin(), colours_.end());
  if (!planes_) planes_ = std::make_shared<Planes>();
  if (!same_colours) {
    colours_.assign(picture.palette.begin(), picture.palette.end());
    planes_->fill(kPalettePlane, GL_RGB, int(colours_.size()), 1, colours_.data());
  }
  picture_.palette = picture.palette;
  if (picture == picture_) return;
  picture_ = picture;
  planes_->fill(kPixelPlane, GL_RED, picture.width, picture.height, picture.pixels.data());
}

void PictureTexture::set_levels(std::span<const std::uint8_t> levels) {
  if (!planes_ || levels.size() != picture_.pixels.size()) return;
  planes_->fill(kLevelPlane, GL_RED, picture_.width, picture_.height, levels.data());
}

void PictureTexture::set_marks(std::span<const std::uint8_t> marks) {
  if (!planes_ || marks.size() != picture_.pixels.size()) return;
  planes_->fill(kMarkPlane, GL_RED, picture_.width, picture_.height, marks.data());
}

void PictureTexture::draw(ImVec2 min, ImVec2 max, const PictureLook& look) const {
  if (!planes_ || !ImGui::IsRectVisible(min, max)) return;
  const Rect whole{0, 0, picture_.width, picture_.height};
  PictureQuad quad{planes_, min, max, look.area.value_or(whole), look};
  const Rect area = quad.area;
  const bool inside = whole.contains({area.x, area.y}) &&
                      whole.contains({area.x + area.width - 1, area.y + area.height - 1});
  if (!inside || !look.tints.empty() || look.marks || look.grid || look.crt) {
    quad.variant = ShaderVariant::decorated;
  } else if (max.x - min.x < float(area.width)) {
    quad.variant = ShaderVariant::shrunk;
  } else if (std::fmod(max.x - min.x, float(area.width)) != 0) {
    quad.variant = ShaderVariant::stretched;
  }
  auto& quads = PictureRenderer::State::current->quads;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddCallback(PictureRenderer::State::render, &quads.emplace_back(std::move(quad)));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's own marker value.
  list->AddCallback(ImDrawCallback_ResetRenderState, nullptr);
}

ImVec2 PictureTexture::size_of(const PictureLook& look) const {
  return look.area ? vec(look.area->width, look.area->height)
                   : vec(picture_.width, picture_.height);
}

void PictureTexture::show(float zoom, const PictureLook& look) const {
  ImGui::Dummy(size_of(look) * zoom);
  draw(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), look);
}

void PictureTexture::draw_fitted(ImVec2 min, ImVec2 max, const PictureLook& look) const {
  if (!planes_) return;
  const ImVec2 size = size_of(look) * fitting_zoom(size_of(look), max - min);
  const ImVec2 centred = (min + max - size) * 0.5F;
  const ImVec2 corner{std::floor(centred.x), std::floor(centred.y)};
  draw(corner, corner + size, look);
}

float fitting_zoom(ImVec2 size, ImVec2 room) {
  const float zoom = std::min(room.x / size.x, room.y / size.y);
  return zoom >= 1 ? std::floor(zoom) : std::max(zoom, 0.01F);
}

}  // namespace demoscope::app
