title: My Tien Gow book
sphinx:
  extra_extensions: [tiengow.site.publish]
