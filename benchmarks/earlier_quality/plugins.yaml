extensions: [earlier:install]
