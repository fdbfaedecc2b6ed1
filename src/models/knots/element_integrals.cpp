#include "models/knots/element_integrals.h"

#include "linalg/simd.h"

namespace rootward::knots {
namespace {

// Four quadrature points at once.
using Quad = double __attribute__((vector_size(4 * sizeof(double))));

double total(const Quad& terms) { return (terms[0] + terms[2]) + (terms[1] + terms[3]); }

struct Rule {
  Quad nodes, weights;  // On (0, 1).
};

// Gauss-Legendre: the rule of 4 points, then the two halves of the rule of 8.
constexpr std::array<Rule, 3> kRules{{
    {{0.06943184420297371239, 0.33000947820757186760, 0.66999052179242813240,
      0.93056815579702628761},
     {0.17392742256872692869, 0.32607257743127307131, 0.32607257743127307131,
      0.17392742256872692869}},
    {{0.01985507175123188416, 0.10166676129318663020, 0.23723379504183550709,
      0.40828267875217509753},
     {0.05061426814518812958, 0.11119051722668723527, 0.15685332293894364367,
      0.18134189168918099148}},
    {{0.59171732124782490247, 0.76276620495816449291, 0.89833323870681336980,
      0.98014492824876811584},
     {0.18134189168918099148, 0.15685332293894364367, 0.11119051722668723527,
      0.05061426814518812958}},
}};
// A piece below this share of its panel is so nearly cubic that 4 points reach rounding.
constexpr double kShortPiece = 1.0 / 24;

// The running sums of one element.
template <bool kVariable>
struct Sums {
  Quad left{}, right{}, even{}, odd{}, squares{};
  Quad diffusion{}, slope_even{}, slope_odd{};
  Quad left_mass{}, cross_mass{}, right_mass{};
  Quad left_even{}, left_odd{}, right_even{}, right_odd{};

  // `l` and `r` are the two hats at the points `z` of the panel.
  void add(const Panel& panel, bool is_fit, const Quad& z, const Quad& weight, const Quad& l,
           const Quad& r, const Quad& reference) {
    Quad source, reaction = Quad{} + panel.curves[kReaction].coefficients[0];
    panel.curves[kSource].evaluate(z, source);
    if constexpr (kVariable) panel.curves[kReaction].evaluate(z, reaction);
    const Quad mass = weight * reaction;
    const Quad load = is_fit ? mass * (source - reference) : weight * source - mass * reference;
    const Quad even_bubble = 4 * l * r, odd_bubble = even_bubble * (r - l);
    left += load * l;
    right += load * r;
    even += load * even_bubble;
    odd += load * odd_bubble;
    if (is_fit) squares += load * (source - reference);
    if constexpr (kVariable) {
      Quad a;
      panel.curves[kDiffusion].evaluate(z, a);
      a *= weight;
      diffusion += a;
      slope_even += a * 4 * (l - r);
      slope_odd += a * (6 * even_bubble - 4);
      left_mass += mass * l * l;
      cross_mass += mass * l * r;
      right_mass += mass * r * r;
      left_even += mass * l * even_bubble;
      left_odd += mass * l * odd_bubble;
      right_even += mass * r * even_bubble;
      right_odd += mass * r * odd_bubble;
    }
  }
};

template <bool kVariable>
void integrate(const Description& description, const Panel* panel, const double* reference,
               Spline& spline, ElementIntegrals& integrals) {
  const bool is_fit = description.task != Task::kEquation;
  double to_panel = 2 / (panel->right - panel->left);
  for (Index e = 0; e < spline.element_count(); ++e) {
    const double left = spline.knots[e], right = spline.knots[e + 1];
    const double inverse = 1 / (right - left);
    Sums<kVariable> sums;
    for (double from = left; from < right;) {
      if (from >= panel->right) {
        ++panel;
        to_panel = 2 / (panel->right - panel->left);
      }
      const double to = std::min(right, panel->right), width = to - from;
      const bool is_short = width * to_panel < 2 * kShortPiece;
      for (int k = is_short ? 0 : 1; k < (is_short ? 1 : 3); ++k) {
        // Distances, never positions: x itself may be too coarse to hold the points.
        const Quad ahead = width * kRules[k].nodes;
        const Quad r = ((from - left) + ahead) * inverse, l = ((right - from) - ahead) * inverse;
        sums.add(*panel, is_fit, ((from - panel->left) + ahead) * to_panel - 1,
                 width * kRules[k].weights, l, r,
                 reference[e] + (reference[e + 1] - reference[e]) * r);
      }
      from = to;
    }
    Element& element = spline.elements[e];
    ElementLoads& loads = integrals.loads[e];
    loads = {total(sums.left),
             total(sums.right),
             {total(sums.even), total(sums.odd)},
             is_fit ? total(sums.squares) : 0,
             description.curves[kDiffusion].constant};
    if constexpr (kVariable) {
      if (description.curves[kDiffusion].function)
        loads.diffusion = total(sums.diffusion) * inverse;
      element.left_mass = total(sums.left_mass);
      element.cross_mass = total(sums.cross_mass);
      element.right_mass = total(sums.right_mass);
      integrals.couplings[e] = {{total(sums.slope_even) * inverse, total(sums.slope_odd) * inverse},
                                {total(sums.left_even), total(sums.left_odd)},
                                {total(sums.right_even), total(sums.right_odd)}};
    } else {
      element.cross_mass = description.curves[kReaction].constant * (right - left) * (1.0 / 6);
      element.left_mass = element.right_mass = 2 * element.cross_mass;
    }
    element.stiffness = loads.diffusion * inverse;
  }
}

}  // namespace

void integrate_elements(const Description& description, const Panels& panels,
                        const Points& reference, Spline& spline, ElementIntegrals& integrals) {
  const bool is_variable = description.curves[kDiffusion].function != nullptr ||
                           description.curves[kReaction].function != nullptr;
  integrals.loads.resize(spline.elements.size());
  integrals.couplings.resize(is_variable ? spline.elements.size() : 0);
  vectorized([&] {
    if (is_variable) {
      integrate<true>(description, panels.list.data(), reference.data(), spline, integrals);
    } else {
      integrate<false>(description, panels.list.data(), reference.data(), spline, integrals);
    }
  });
}

}  // namespace rootward::knots
