# From the repository's root: conda env create -f environment.yml && conda activate sarkad
name: sarkad
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  # The dependencies of pyproject.toml, so that pip finds them all installed.
  - anywidget>=0.9.18
  - beautifulsoup4>=4.12
  - chardet>=7.4,<8
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - latex2mathml>=3.77
  - markdown-it-py>=3
  - markupsafe>=2.1
  - mdit-py-plugins>=0.4.2
  - nbclient>=0.10
  - nbformat>=5.10
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=11.1
  - platformdirs>=4
  - psutil>=6
  - segno>=1.6
  - voila>=0.5.11,<0.6 # conda-forge has 0.5.11: do not ask for more.
  - jupyterlab>=4.2
  - matplotlib-base>=3.8
  - nodejs>=20
  - pip
  - pip:
      - bbcode>=1.1 # conda-forge does not have it.
      - -e .
