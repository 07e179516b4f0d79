object Tour {
  sealed trait Expression
  case class Number(value: Int) extends Expression
  case class Sum(left: Expression, right: Expression) extends Expression

  def evaluate(expression: Expression): Int = expression match {
    case Number(value) => value
    case Sum(left, right) => evaluate(left) + evaluate(right)
  }

  def sums: List[Int] = for (i <- List(1, 2); j <- Vector(3)) yield evaluate(Sum(Number(i), Number(j)))
}
