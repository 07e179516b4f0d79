"""The HTML report: one file that needs no network, and whose overview needs no script.

page        puts the templates together, and packs each benchmark's detail for the script to open
variants    which benchmarks are read side by side, and against which baseline
findings    the sentences computed from their figures
bars        the geometry of the bars that are drawn inside tables
charts      curves and scatter plots, from pandas and matplotlib; svg fits them into the page
flames      flame graphs
comparison  two runs; history has more
wording     links, code and numbers as markup
"""

from indybench.reports.html.page import render, write_report

__all__ = ["render", "write_report"]
