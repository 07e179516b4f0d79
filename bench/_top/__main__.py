from indybench.bench.cli import main

main()
