import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from earmark.spoken import spoken_form
from earmark.spoken.numbers import cardinal


def cases(table):
    rows = [line.strip().split("  =>  ") for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("printed", "spoken"), rows, ids=[row[0] for row in rows])


@cases("""
    28.4 BLEU  =>  twenty-eight point four BLEU
    37,000 tokens  =>  thirty-seven thousand tokens
    25 000 people  =>  twenty-five thousand people
    in 1984  =>  in nineteen eighty-four
    we saw 1984 patients  =>  we saw one thousand nine hundred and eighty-four patients
    the 1990s  =>  the nineteen nineties
    the 21st and 3rd  =>  the twenty-first and third
    Section 3.2.1  =>  Section three point two point one
    Sections 3.10 and 3.11  =>  Sections three point ten and three point eleven
    up to 1620 single pulses  =>  up to one thousand six hundred and twenty single pulses
    and 1813 e-mails  =>  and one thousand eight hundred and thirteen e-mails
    in 1859 several papers  =>  in eighteen fifty-nine several papers
    10Hz-50Hz  =>  ten hertz to fifty hertz
    2 cm x 3 cm  =>  two centimeters times three centimeters
    short (0 − 4, n = 24)  =>  short, zero to four, n equals twenty-four
    for 10−20% of towns  =>  for ten to twenty percent of towns
    x = 1 − 2, or 1 − 2α  =>  x equals one minus two, or one minus two alpha
    h −→ Σ  =>  h to sigma
    ϑ = Kθ  =>  script theta equals K theta
    H^{j}_{0} holds  =>  H zero j holds
    T ∼ N_{k}(0, R)  =>  T is distributed as N k of zero, R
    ⋂_{i} H_{i}  =>  the intersection over i of H i
    8 N/mm  =>  eight newtons per millimeter
    from *.hh to the .gitignore file  =>  from dot hh to the dot gitignore file
    dams, etc. Standard gauges fail  =>  dams, et cetera. Standard gauges fail
    in Table 2, 1.25 is  =>  in Table two, one point two five is
    5 − 10 is negative  =>  five minus ten is negative
    P100 GPUs  =>  P one hundred GPUs
    COVID-19  =>  COVID-nineteen
    a change of -0.5  =>  a change of minus zero point five
    p < .05  =>  p is less than point zero five
    0·05  =>  zero point zero five
    110M parameters  =>  one hundred and ten million parameters
    Figure 7B shows  =>  Figure seven B shows
    100k steps  =>  one hundred thousand steps
    2½ days  =>  two and a half days
    12/20 cases  =>  twelve out of twenty cases
    a 120/80 reading  =>  a one hundred and twenty over eighty reading
    39 876 women  =>  thirty-nine thousand eight hundred and seventy-six women
    0.2 M sucrose at 3 Mb/s  =>  zero point two molar sucrose at three megabits per second
    a 20-1 win  =>  a twenty dash one win
    a 1:3 ratio  =>  a one to three ratio
    a 3×3 kernel  =>  a three by three kernel
    at 09:30  =>  at nine thirty
    on 16 July 1943  =>  on the sixteenth of July nineteen forty-three
""")
def test_numbers(printed, spoken):
    assert spoken_form(printed) == spoken


@cases("""
    12.5%  =>  twelve point five percent
    10–20%  =>  ten to twenty percent
    2010-14  =>  twenty ten to fourteen
    5-10 mg/kg  =>  five to ten milligrams per kilogram
    1 km  =>  one kilometer
    a 5-mm gap  =>  a five millimeter gap
    9.8 m s⁻²  =>  nine point eight meters per second squared
    25 kg/m²  =>  twenty-five kilograms per square meter
    3 µL at 37 °C  =>  three microliters at thirty-seven degrees Celsius
    120 mmHg  =>  one hundred and twenty millimeters of mercury
    4.2 ± 0.3 ms  =>  four point two plus or minus zero point three milliseconds
    aged ≥65  =>  aged at least sixty-five
    ~40 cells  =>  about forty cells
    $2.5 million  =>  two point five million dollars
    £1.20  =>  one pound twenty pence
    $20/mo  =>  twenty dollars per month
    It costs $5 and $10.  =>  It costs five dollars and ten dollars.
    measured in mg/dL  =>  measured in milligrams per deciliter
    12 cases/100,000  =>  twelve cases per one hundred thousand
    3,5 % of Rs. 5,00,000  =>  three point five percent of five hundred thousand rupees
    in 2019/20  =>  in twenty nineteen to twenty
    Figure 2g  =>  Figure two g
""")
def test_quantities(printed, spoken):
    assert spoken_form(printed) == spoken


@cases("""
    d_{k}  =>  d k
    d_{model} = 512  =>  d model equals five hundred and twelve
    10⁶  =>  ten to the power of six
    3.3 × 10⁻⁹  =>  three point three times ten to the power of minus nine
    1e-4  =>  one times ten to the power of minus four
    x² + y³  =>  x squared plus y cubed
    (a + b)²  =>  a plus b, all squared
    √(n − 1) u  =>  the square root of the quantity n minus one, u
    2^{(n−1)} rows  =>  two to the power of, n minus one, rows
    e^{(k)} falls  =>  e k falls
    e^{5/2}  =>  e to the power of five halves
    C₁, C₂, … are free  =>  C one, C two, and so on, are free
    a₁ = ⋯ = a₄  =>  a one equals and so on up to a four
    genotype 1|2 is rare  =>  genotype one bar two is rare
    version 1.4-2  =>  version one point four dash two
    see fit$data  =>  see fit data
    on 0, 1, … , one has it  =>  on zero, one, and so on, one has it
    x = 0, 1, … , n here  =>  x equals zero, one, up to n here
    t₁ < t₂ < … Then stop  =>  t one is less than t two, and so on. Then stop
    H^{∗n} grows  =>  H star n grows
    √ marks a test  =>  a tick marks a test
    the .Call form in a .h file  =>  the dot Call form in a dot h file
    package versions: lme 1.1–29  =>  package versions: lme one point one dash twenty-nine
    G(time)/(n − 1)  =>  G of time over the quantity n minus one
    ∛x  =>  the cube root of x
    A(θ)⁻¹  =>  A of, theta, inverse
    HC2–HC4  =>  HC two to HC four
    In this section I review it  =>  In this section I review it
    1/√d_{k}  =>  one over the square root of d k
    β₁ = 0.9  =>  beta one equals zero point nine
    TNF-α  =>  TNF-alpha
    x ≤ y  =>  x is less than or equal to y
    x ∈ [0, 1]  =>  x between zero and one
    the interval [0, 1]  =>  the interval zero to one
    p(z|x) and q(z|x)  =>  p of z given x and q of z given x
    O(n²)  =>  order n squared
    |x| > 1  =>  the magnitude of x is greater than one
    QK^{T}/√d_{k}  =>  QK transpose over the square root of d k
    rate_{in}/rate_{out}  =>  rate in over rate out
    QK^{T}  =>  QK transpose
    CO₂ and Ca²⁺  =>  CO two and Ca two plus
    Apoe^{−/−} mice  =>  Apoe minus minus mice
    n-1 steps  =>  n minus one steps
    ¹³C  =>  thirteen C
    the i^{th} word  =>  the i-th word
    x̄ and ŷ  =>  x-bar and y-hat
    θ̂ is near  =>  theta-hat is near
    λ‖w‖₁  =>  lambda the L one norm of w
    ‖x − y‖₂² + 1  =>  the squared L two norm of x minus y, plus one
    |||A|||_{F}  =>  the Frobenius norm of A
    |f(x) − g(x)| is small  =>  the magnitude of f of x minus g of x, is small
    the 3'-end  =>  the three prime-end
    E[x] = 0  =>  the expectation of x equals zero
    {0, 1}^{K}  =>  zero, one to the power of K
    the k_{th} column  =>  the k-th column
    c = (4.5 – 4)/3  =>  c equals the quantity four point five minus four, over three
    dI/dV  =>  dI by dV
    Na⁺/K⁺ pumps  =>  Na plus K plus pumps
    PD-1/PD-L1  =>  PD-one slash PD-L one
    𝑥 = 𝛼  =>  x equals alpha
    z = (1 − g) · h  =>  z equals the quantity one minus g, times h
""")
def test_mathematics(printed, spoken):
    assert spoken_form(printed) == spoken


@cases(r"""
    $\frac{1}{\sqrt{d_k}}$  =>  one over the square root of d k
    $\frac{\text{hits}}{\text{total}}$  =>  hits over total
    $\frac{a+b}{c}$  =>  the quantity a plus b, over c
    $\frac{1}{2}$  =>  one half
    $\{w_k\}_{k=1}^{N}$  =>  w k, for k from one to N
    $o_t^0$ to $h_{1:n}$  =>  o t zero to h one to n
    2$-$10 or $\sim$30 words  =>  two to ten or about thirty words
    $E = mc^2$  =>  E equals m c squared
    $\alpha_{ij} < 10^{-3}$  =>  alpha i j is less than ten to the power of minus three
    $\sum_{i=1}^{N} x_i$  =>  the sum from i equals one to N of x i
    $\mathbf{W} \in \mathbb{R}^{d \times k}$  =>  W in R to the d by k
    \(\hat{y}\)  =>  y-hat
    $54.9\%$ of users  =>  fifty-four point nine percent of users
    $1.18 \sqrt{d}$  =>  one point one eight times the square root of d
    $\text{Attention}(Q, K)$  =>  Attention of Q, K
    $\mathbb{E}_{x \sim p}[f(x)]$  =>  the expectation over x drawn from p of f of x
    $\phi(\cdot)$ maps it  =>  phi maps it
    $\begin{pmatrix} a \\ b \end{pmatrix}$  =>  a formula
""")
def test_latex(printed, spoken):
    assert spoken_form(printed) == spoken


@cases("""
    See Fig. 3 and Eq. (2).  =>  See Figure three and Equation two.
    Metals (e.g., iron) rust.  =>  Metals, for example, iron, rust.
    cats vs. dogs, etc.  =>  cats versus dogs, et cetera.
    Smith et al. agree.  =>  Smith et al agree.
    doses of 100 and 50  =>  doses of one hundred, and fifty
    in 20 4-week trials  =>  in twenty, four-week trials
    2 out of 1746 in all  =>  two out of one thousand seven hundred and forty-six in all
    20k–30k words  =>  twenty thousand to thirty thousand words
    2 × 5 mg at 80 mm Hg  =>  two times five milligrams at eighty millimeters of mercury
    in columns (1)–(3) above  =>  in columns one to three above
    in March–June  =>  in March to June
    9 cells/mL  =>  nine cells per milliliter
    the U.S. economy  =>  the US economy
    We (i) ask and (ii) wait.  =>  We, one, ask and, two, wait.
    One, i.e., ‘fewer things’, is more/less so.  =>  One, that is, fewer things, is more, less so.
    Table IV and phase II  =>  Table four and phase two
    In this study I argue so.  =>  In this study I argue so.
    the author(s) and/or editors  =>  the authors and or editors
    Code is at https://github.com/a/b_c.  =>  Code is at github dot com.
    Write to ann@example.org.  =>  Write to ann at example dot org.
    See doi:10.1000/xyz123.  =>  See a DOI link.
    The model's state-of-the-art results hold.  =>  The model's state-of-the-art results hold.
    “Café” naïveté, señor  =>  Café naïveté, señor
""")
def test_prose(printed, spoken):
    assert spoken_form(printed) == spoken


@cases("""
    t = - 2.5  =>  t equals minus two point five
    the set {-3,-1}  =>  the set minus three, minus one
    CI -0.4--0.2  =>  CI minus zero point four to minus zero point two
    from -8-2 points  =>  from minus eight to two points
    5 (IQR 2, 9)  =>  five, IQR two to nine
    CI [12%,30%]  =>  CI twelve percent to thirty percent
    aged 18–<40  =>  aged eighteen to less than forty
    Eqs. (2)-(4) hold  =>  Equations two to four hold
    6 weeks–3 years  =>  six weeks to three years
    Cell 2004;12:30–41.  =>  Cell two thousand and four; twelve: thirty to forty-one.
    maps [0, 1] to [2, 3]  =>  maps the interval zero to one to the interval two to three
    4.1^{+0.3}_{−0.2} kg  =>  four point one plus zero point three, minus zero point two, kg
""")
def test_signs_and_ranges(printed, spoken):
    assert spoken_form(printed) == spoken


@cases("""
    n^{-1/2}  =>  n to the power of minus one half
    A^{1/3}  =>  A to the power of one third
    2^{n} + 1  =>  two to the power of n, plus one
    a/b − 1  =>  a over b, minus one
    b₂x₃ and w₁·2  =>  b two x three and w one times two
    h⁻¹(y)  =>  h inverse of y
    u¹_{i} and u²_{i}  =>  u i one and u i two
    0 ≤ q  =>  zero is less than or equal to q
    O(1/d)  =>  order one over d
    an n × p design matrix  =>  an n by p design matrix
    Σ_{k}a_{k}  =>  the sum over k of a k
    max_{w} f(w)  =>  max over w of f of w
    Y ∼ Poisson(λ)  =>  Y is distributed as Poisson of lambda
    θ ∈ Θ  =>  theta in capital theta
    Zγ̂ and v⃗  =>  Z gamma-hat and vector v
    ⟨a|b⟩ and ⌊x⌋  =>  the inner product of a and b and the floor of x
    ∇_{w}J = -g  =>  the gradient with respect to w of J equals minus g
    σ̂²V or (M – 1)  =>  sigma-hat squared V or, M minus one
    Var[z] = 1  =>  Var of z equals one
    KL(q‖p)  =>  KL of q relative to p
    the jth row  =>  the j-th row
    χ²(1, N = 40) = 2  =>  chi squared of one, N equals forty, equals two
""")
def test_formulas_keep_their_meaning(printed, spoken):
    assert spoken_form(printed) == spoken


@cases("""
    shaken for 30s in the 90s  =>  shaken for thirty seconds in the nineties
    after 3 d at 900xg  =>  after three days at nine hundred times g
    a 40 nm film  =>  a forty nanometer film
    12K labelled images  =>  twelve thousand labelled images
    heating at 400K yields it  =>  heating at four hundred K yields it
    M = 30, 000  =>  M equals thirty thousand
    1.5X10⁻³  =>  one point five times ten to the power of minus three
    2 U/mL and 10³/well  =>  two units per milliliter and ten to the power of three per well
    at 52°N  =>  at fifty-two degrees north
    4 wt% or 2% (w/v)  =>  four weight percent or two percent, weight per volume
    MgSO₄·7H₂O  =>  MgSO four dot seven H two O
    Cr(VI) and Mg(OH)₂  =>  Cr six and Mg OH two
    the poly(A) tail binds Mg(2+)  =>  the poly A tail binds Mg two plus
    a phase 2/3 trial of JNK1/2  =>  a phase two slash three trial of JNK one slash two
    v-src/c-src in HIV/AIDS  =>  v-src slash c-src in HIV AIDS
    Si(001) for $9 USD  =>  Si zero zero one for nine US dollars
    9 mg kg-1 day-1 at 4 s−1  =>  nine milligrams per kilogram per day at four per second
    Tlr4-/- and +/+ mice  =>  Tlr four minus minus and plus plus mice
    the 76C>T change, p.R26W  =>  the seventy-six C to T change, p R twenty-six W
    the 3'UTR  =>  the three prime UTR
    factor VIII in phase IIb  =>  factor eight in phase two b
    t_{1/2} and AUC_{0–∞}  =>  t one half and AUC zero to infinity
    take 2,5 mg  =>  take two point five milligrams
    3.000.000 or 12'000  =>  three million or twelve thousand
    a 70/30 split  =>  a seventy to thirty split
    entry Q12345  =>  entry Q one two three four five
""")
def test_the_laboratory(printed, spoken):
    assert spoken_form(printed) == spoken


@cases("""
    Call stats::median() on it.  =>  Call stats median on it.
    Run fit.py in /opt/models now.  =>  Run fit dot py in slash opt slash models now.
    Set total <- counts[i] first.  =>  Set total gets counts of i first.
    Gaps (shown as .), and no more.  =>  Gaps, shown as, and no more.
""")
def test_code(printed, spoken):
    assert spoken_form(printed) == spoken


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2500) | st.integers(0, 10**12))
def test_a_count_is_said_as_num2words_says_it(count):
    assert cardinal(f"{count:,}") == num2words(count).replace(",", "")


def test_hinglish_joins_a_range_in_its_own_word():
    assert spoken_form("Yeh 5-10% hai.", "hinglish") == "Yeh five se ten percent hai."


PIECES = [*"0123456789 .,-–/:%$()[]{}^_\\|<>=√∑×²⁻₁αµ°é\0\ufffd", "x", "mg", "e.g.", "\\frac", "10"]


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text(max_size=30))
def test_anything_becomes_words_and_pauses(printed):
    spoken = spoken_form(printed)
    assert any(character.isalpha() for character in spoken)
    assert not re.search(r"[\d()\[\]{}<>√∑×_^|\\$%=\ufffd]", spoken)


@pytest.mark.parametrize(
    "printed", ["9" * 5000, "$" + "{" * 3000 + "$", "\\sqrt" * 2000, "1," * 900]
)
def test_extreme_input_is_still_said(printed):
    assert not re.search(r"[\d{\\]", spoken_form(printed))
