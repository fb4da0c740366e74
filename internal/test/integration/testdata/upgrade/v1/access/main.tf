variable "user" { type = string }
variable "policies" { type = list(string) }

resource "aws_iam_user" "this" { name = var.user }

resource "aws_iam_user_login_profile" "plain" {
  count = 1
  user  = aws_iam_user.this.name
}

resource "aws_iam_user_policy_attachment" "listed" {
  count      = length(var.policies)
  user       = aws_iam_user.this.name
  policy_arn = var.policies[count.index]
}
