package dispatch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static native method that stands for an invokedynamic instruction, which Java has no syntax
 * for. {@link Generate} replaces each call of it by an invokedynamic of the same name and descriptor,
 * linked by the {@code bootstrap} method declared beside it. If Generate has not run, the call throws
 * UnsatisfiedLinkError.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface InvokeDynamic {}
