"""Readers for class files and the JDK's image. Nothing here needs a running VM."""
