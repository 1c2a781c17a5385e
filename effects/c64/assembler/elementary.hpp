// Sines, logarithms and the like, which are the same on every host.
//
// C libraries, and even one library on two CPUs, differ in the last bit of these. That is enough to
// change a byte of a table such as `floor(128 + 64 * sin(x))`. So each is worked out to about 100
// bits, and then rounded.
#pragma once

namespace demoscope::c64::elementary {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);

double exp(double x);
double expm1(double x);
double log(double x);
double log1p(double x);
double log10(double x);
double pow(double base, double power);

double sinh(double x);
double cosh(double x);
double tanh(double x);

double cbrt(double x);
double hypot(double x, double y);

}  // namespace demoscope::c64::elementary
