#include "sim/input/grammar.hpp"

#include <charconv>
#include <limits>

#include <boost/spirit/home/x3/auxiliary.hpp>
#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/directive.hpp>
#include <boost/spirit/home/x3/nonterminal.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string.hpp>

namespace respite::input {
namespace grammar {
namespace {

namespace x3 = boost::spirit::x3;
using enum Operation;
using x3::lit;

using Program = std::vector<Instruction>;

// Actions append to the program as they go. No rule backtracks over an action and then succeeds.
auto emit(Operation operation, double value = 0) {
  return [=](const auto& context) { x3::get<Program>(context).push_back({operation, value, {}}); };
}

const auto emit_number = [](const auto& context) {
  double value = std::numeric_limits<double>::infinity();
  std::from_chars(x3::_attr(context).begin(), x3::_attr(context).end(), value);
  x3::get<Program>(context).push_back({number, value, {}});
};

const auto emit_variable = [](const auto& context) {
  x3::get<Program>(context).push_back({number, 0, {x3::_attr(context).begin(), x3::_attr(context).end()}});
};

const auto make_percent = [](const auto& context) {
  Instruction& literal = x3::get<Program>(context).back();
  literal.number /= 100;
  literal.percent = true;
};

const x3::rule<class Alternatives> alternatives;
const x3::rule<class Conjunction> conjunction;
const x3::rule<class Comparison> comparison;
const x3::rule<class Sum> sum;
const x3::rule<class Product> product;
const x3::rule<class Factor> factor;
const x3::rule<class Term> term;
const x3::rule<class Atom> atom;

const auto digit = x3::char_('0', '9');
const auto letter = x3::char_('a', 'z') | x3::char_('_');
const auto literal =
    x3::raw[x3::lexeme[x3::omit[(+digit >> -('.' >> +digit)) | ('.' >> +digit)]]][emit_number];
const auto name = x3::raw[x3::lexeme[x3::omit[letter >> *(letter | digit)]]][emit_variable];
const auto word_ends = !(letter | digit);
const auto group = '(' >> alternatives >> ')';
const auto sides = ('d' >> (literal | lit('%')[emit(number, 100)] | group))[emit(dice)];
const auto lone_die = &x3::lexeme['d' >> x3::omit[digit | '(' | '%']] >> x3::eps[emit(number, 1)] >> sides;

const auto atom_def =
    (literal >> -lit('%')[make_percent]) | group |
    (lit("if") >> '(' >> alternatives >> ',' >> alternatives >> ',' >> alternatives >> ')')[emit(choose)] |
    (lit("min") >> '(' >> alternatives >> +(',' >> alternatives)[emit(min)] >> ')') |
    (lit("max") >> '(' >> alternatives >> +(',' >> alternatives)[emit(max)] >> ')') |
    ("floor" >> group)[emit(floor)] | ("ceil" >> group)[emit(ceil)] | name;
const auto term_def = lone_die | (atom >> -sides);
const auto factor_def = ('-' >> term)[emit(negate)] | (-lit('+') >> term);
const auto product_def = factor >> *(('*' >> factor)[emit(multiply)] | ('/' >> factor)[emit(divide)]);
const auto sum_def = product >> *(('+' >> product)[emit(add)] | ('-' >> product)[emit(subtract)]);
const auto comparison_def = sum >>
                            -(("<=" >> sum)[emit(less_or_equal)] | (">=" >> sum)[emit(greater_or_equal)] |
                              ("==" >> sum)[emit(equal)] | ("!=" >> sum)[emit(not_equal)] |
                              ('<' >> sum)[emit(less)] | ('>' >> sum)[emit(greater)]);
const auto denial = (x3::lexeme["not" >> word_ends] >> comparison)[emit(not_)] | comparison;
const auto conjunction_def = denial >> *(x3::lexeme["and" >> word_ends] >> denial)[emit(and_)];
const auto alternatives_def = conjunction >> *(x3::lexeme["or" >> word_ends] >> conjunction)[emit(or_)];

// Boost 1.74's macro leaves parameters unused.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
BOOST_SPIRIT_DEFINE(alternatives, conjunction, comparison, sum, product, factor, term, atom)
#pragma GCC diagnostic pop

}  // namespace
}  // namespace grammar

std::vector<Instruction> compile_formula(std::string_view text) {
  using namespace grammar;
  Program program;
  const char* next = text.data();
  const char* const end = next + text.size();
  const bool parsed =
      x3::phrase_parse(next, end, x3::with<Program>(program)[alternatives], lit(' ') | '\t' | '\n');
  if (!parsed || next != end) program.clear();
  return program;
}

}  // namespace respite::input
