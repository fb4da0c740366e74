# The password's block has another name, and the policies are a map.
variable "user" { type = string }
variable "policies" { type = map(string) }

resource "aws_iam_user" "this" { name = var.user }

resource "aws_iam_user_login_profile" "this" {
  count = 1
  user  = aws_iam_user.this.name
}

resource "aws_iam_user_policy_attachment" "this" {
  for_each   = var.policies
  user       = aws_iam_user.this.name
  policy_arn = each.value
}
