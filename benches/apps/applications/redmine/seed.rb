# Fills an empty Redmine with the sample that its argument holds as JSON.

sample = JSON.parse(ARGV.fetch(0))
Setting.default_language = "ja"
Setting.login_required = "1"
Setting.notified_events = []
Setting.user_format = "lastnamefirstname"

clerk = User.find_by!(login: "admin")
clerk.update!(login: sample["user"], password: sample["password"], must_change_passwd: false,
              language: "ja", lastname: "見本", firstname: "事務")
User.current = clerk

project = Project.create!(name: "総務", identifier: "soumu", is_public: false)
sample["people"].each do |login, lastname, firstname, mail|
  user = User.create!(login:, lastname:, firstname:, mail:, language: "ja")
  Member.create!(project:, user:, roles: [Role.givable.second])
end
sample["issues"].each do |subject, login, due_date|
  Issue.create!(project:, subject:, due_date:, tracker: Tracker.sorted.last, author: clerk,
                assigned_to: User.find_by!(login:))
end
