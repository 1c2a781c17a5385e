// Font Awesome 4.7 characters, to use in any label.
#pragma once

namespace demoscope::app::icon {

inline constexpr const char* kPlay = "\uf04b";
inline constexpr const char* kPause = "\uf04c";
inline constexpr const char* kToStart = "\uf049";
inline constexpr const char* kToEnd = "\uf050";
inline constexpr const char* kStepBack = "\uf048";
inline constexpr const char* kStepForward = "\uf051";
inline constexpr const char* kBackward = "\uf04a";
inline constexpr const char* kLeft = "\uf053";
inline constexpr const char* kRight = "\uf054";
inline constexpr const char* kUp = "\uf077";
inline constexpr const char* kDown = "\uf078";
inline constexpr const char* kCaretRight = "\uf0da";
inline constexpr const char* kCaretDown = "\uf0d7";
inline constexpr const char* kArrowLeft = "\uf060";
inline constexpr const char* kArrowRight = "\uf061";
inline constexpr const char* kArrowUp = "\uf062";
inline constexpr const char* kArrowDown = "\uf063";
inline constexpr const char* kLevelUp = "\uf148";
inline constexpr const char* kLevelDown = "\uf149";
inline constexpr const char* kOver = "\uf064";
inline constexpr const char* kReply = "\uf112";
inline constexpr const char* kUndo = "\uf0e2";
inline constexpr const char* kLoop = "\uf079";
inline constexpr const char* kPlus = "\uf067";
inline constexpr const char* kMinus = "\uf068";
inline constexpr const char* kClose = "\uf00d";
inline constexpr const char* kSearch = "\uf002";
inline constexpr const char* kExpand = "\uf065";
inline constexpr const char* kCrop = "\uf125";
inline constexpr const char* kGrid = "\uf00a";
inline constexpr const char* kScreen = "\uf26c";
inline constexpr const char* kGamepad = "\uf11b";
inline constexpr const char* kCrosshairs = "\uf05b";
inline constexpr const char* kPin = "\uf08d";
inline constexpr const char* kLock = "\uf023";
inline constexpr const char* kUnlock = "\uf09c";
inline constexpr const char* kEye = "\uf06e";
inline constexpr const char* kEyeClosed = "\uf070";
inline constexpr const char* kPencil = "\uf040";
inline constexpr const char* kTrash = "\uf014";
inline constexpr const char* kCopy = "\uf0c5";
inline constexpr const char* kSave = "\uf0c7";
inline constexpr const char* kOpen = "\uf07c";
inline constexpr const char* kFolder = "\uf07b";
inline constexpr const char* kFile = "\uf016";
inline constexpr const char* kIndent = "\uf03c";
inline constexpr const char* kChart = "\uf201";
inline constexpr const char* kRandom = "\uf074";
inline constexpr const char* kDot = "\uf111";
inline constexpr const char* kRing = "\uf10c";
inline constexpr const char* kBolt = "\uf0e7";
inline constexpr const char* kClock = "\uf017";
inline constexpr const char* kHourglass = "\uf252";
inline constexpr const char* kInfo = "\uf05a";
inline constexpr const char* kWarning = "\uf071";
inline constexpr const char* kBrush = "\uf1fc";
inline constexpr const char* kFilm = "\uf008";
inline constexpr const char* kTag = "\uf02b";
inline constexpr const char* kStar = "\uf005";
inline constexpr const char* kMap = "\uf279";

}  // namespace demoscope::app::icon
