"""A JVM that counts: real class files, on the class library of an installed JDK."""
