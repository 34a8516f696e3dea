# From the repository's root:
#   conda env create -f environment.yml && conda activate hit-or-miss
#   pip install -e .
# To run the tests as well:
#   pip install -e ".[dev]"
#   pytest --nbval --nbval-current-env
name: hit-or-miss
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - lark>=1.2
  - matplotlib-base>=3.9
  - mpmath<1.4  # As sympy asks, or pip would replace it.
  - nbformat>=5.10
  - numpy>=2.0
  - python-flint>=0.7
  - scipy
  - sympy=1.14  # The stored outputs are printed by this version.
  - traitlets>=5.9
  - z3-solver>=4.13
  # For the tests.
  - hypothesis
  - jupytext
  - nbconvert
  - nbgrader
  - nbval
  - pytest
  - pytest-xdist
  - ruff
